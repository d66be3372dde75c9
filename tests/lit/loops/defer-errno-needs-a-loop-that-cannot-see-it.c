// RUN: %cc -fmath-errno %s | %jlm -O2 --disable=vectorize,unroll-partially | FileCheck %s
double sqrt(double);

// CHECK-LABEL: @blind
// CHECK: @llvm.sqrt.f64
// CHECK: @sqrt(double noundef -1.
void blind(double *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = sqrt(a[i]);
}

// CHECK-LABEL: @may_read_errno
// CHECK-NOT: @llvm.sqrt
// CHECK: ret
void may_read_errno(double *a, const int *status, int n) {
  for (int i = 0; i < n; i++)
    a[i] = sqrt(a[i]) + *status;
}
