// RUN: %cc %s | %jlm -O1 - | FileCheck %s
int *same(int *);

// CHECK-LABEL: @other_parameter(
// CHECK: ret i32 1
int other_parameter(int *restrict p, int *q) {
  *p = 1;
  *q = 2;
  return *p;
}

// CHECK-LABEL: @derived_pointer(
// CHECK: load i32
int derived_pointer(int *restrict p) {
  int *q = same(p);
  *p = 1;
  *q = 2;
  return *p;
}
