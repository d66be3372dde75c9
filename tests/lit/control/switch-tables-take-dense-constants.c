// RUN: %cc %s | %jlm --passes=promote-locals,normalize,switch-tables -o %t.ll
// RUN: FileCheck %s --implicit-check-not='switch i' < %t.ll
// RUN: %link -o %t < %t.ll
// RUN: %run %t

// The gap at 12 has the default's value.
// CHECK: constant {{.*}} [i32 7, i32 -3, i32 1, i32 9, i32 4
int pick(int x) {
  switch (x) {
  case 10: return 7;
  case 11: return -3;
  case 13: return 9;
  case 14: return 4;
  default: return 1;
  }
}

int main(void) {
  return pick(10) != 7 || pick(11) != -3 || pick(12) != 1 || pick(14) != 4 || pick(9) != 1 ||
         pick(15) != 1 || pick(-2000000000) != 1 || pick(2000000000) != 1;
}
