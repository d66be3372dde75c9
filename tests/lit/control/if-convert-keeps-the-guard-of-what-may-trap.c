// RUN: %cc %s | %jlm --passes=promote-locals,normalize,common-nodes,if-convert \
// RUN:   | FileCheck %s --implicit-check-not=select
__attribute__((const)) int quotient(int, int);

// CHECK-LABEL: @divides
// CHECK: br i1
// CHECK: sdiv
int divides(int a, int b) {
  return b ? a / b : 0;
}

// Both divisions share one barrier, which stands ahead of the guard.
// CHECK-LABEL: @divides_twice
// CHECK: br i1
// CHECK: sdiv
int divides_twice(int a, int b) {
  return 1U / b + (a > 0 ? a / b : 0);
}

// CHECK-LABEL: @loads
// CHECK: br i1
// CHECK: load
int loads(const int *p) {
  return p ? *p : 0;
}

// CHECK-LABEL: @calls
// CHECK: br i1
// CHECK: call i32 @quotient
int calls(int a, int b) {
  return b ? quotient(a, b) : 0;
}
