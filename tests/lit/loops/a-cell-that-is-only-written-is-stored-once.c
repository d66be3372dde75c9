// RUN: %cc %s | %jlm -O2 --disable=unroll-partially,vectorize -S | FileCheck %s
int last;

// CHECK-LABEL: @once(
// CHECK: !llvm.loop
// CHECK: store i32 {{.*}} @last
void once(const float *x, int n) {
  for (int i = 0; i < n; i++)
    last = (int)x[i];
}

// CHECK-LABEL: @may_be_read(
// CHECK: store i32 {{.*}} @last
// CHECK: !llvm.loop
void may_be_read(const int *x, int n) {
  for (int i = 0; i < n; i++)
    last = x[i] + 1;
}
