// RUN: %cc -g %s | env MALLOC_PERTURB_=165 %jlm -O2 | FileCheck %s
// The record names a constant that no code uses, in a function that is gone.
// CHECK: define {{.*}} @caller
// CHECK: #dbg_value(i32 42,
// CHECK-NOT: define
static int callee(int x) {
  int unused = 42;
  return x + 1;
}

int caller(int x) {
  return callee(x);
}
