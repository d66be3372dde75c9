// RUN: %cc %s | %counts --passes=promote-locals,normalize,switch-tables - | FileCheck %s

// CHECK: {{ 0 switch-tables$}}
void work(void);

int sparse(int x) {
  switch (x) {
  case 1: return 7;
  case 100: return 3;
  case 10000: return 9;
  case 1000000: return 4;
  default: return 1;
  }
}

int variable(int x, int y) {
  switch (x) {
  case 0: return 7;
  case 1: return y;
  case 2: return 9;
  case 3: return 4;
  default: return 1;
  }
}

int with_effect(int x) {
  switch (x) {
  case 0: return 7;
  case 1: work(); return 3;
  case 2: return 9;
  case 3: return 4;
  default: return 1;
  }
}
