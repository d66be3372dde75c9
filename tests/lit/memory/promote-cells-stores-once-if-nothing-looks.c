// RUN: %cc %s | %jlm --passes=promote-locals,normalize,hoist,promote-cells - | FileCheck %s

// CHECK-LABEL: @unseen(
// CHECK-NOT: store
// CHECK: br i1
// CHECK: store i32
void unseen(int *restrict sum, const int *values, long n) {
  do
    *sum += values[n];
  while (--n);
}

// CHECK-LABEL: @may_be_read(
// CHECK: store i32
// CHECK: br i1
void may_be_read(int *sum, const int *values, long n) {
  do
    *sum += values[n];
  while (--n);
}
