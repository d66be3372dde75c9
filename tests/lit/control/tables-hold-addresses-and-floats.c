// RUN: %cc %s | %jlm -O2 -S | FileCheck %s

// CHECK-DAG: constant [5 x ptr] [ptr @.str, ptr null, ptr getelementptr (i8, ptr @numbers, i64 8), ptr @numbers, ptr @.str.1]
// CHECK-DAG: constant [5 x double] [double 5.000000e-01, double -0.000000e+00,
extern int numbers[4];
extern __thread int own[4];

// CHECK-LABEL: @address(
// CHECK-NOT: switch i32
const void *address(int k) {
  switch (k) {
  case 0: return "ant";
  case 1: return 0;
  case 2: return &numbers[2];
  case 3: return numbers;
  default: return "?";
  }
}

// CHECK-LABEL: @weight(
// CHECK-NOT: switch i32
double weight(int k) {
  switch (k) {
  case 0: return 0.5;
  case 1: return -0.0;
  case 2: return 7;
  case 3: return 1.25;
  default: return 9;
  }
}

// CHECK-LABEL: @differs_by_thread(
// CHECK: switch i32
const void *differs_by_thread(int k) {
  switch (k) {
  case 0: return "ant";
  case 1: return own;
  case 2: return &numbers[2];
  case 3: return numbers;
  default: return "?";
  }
}
