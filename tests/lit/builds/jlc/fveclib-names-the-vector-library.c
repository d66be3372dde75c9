// REQUIRES: x86_64
// RUN: jlc -O2 -fno-math-errno -fveclib=libmvec -S %s -o - | FileCheck %s
// RUN: jlc -O2 -fno-math-errno -S %s -o - | not grep _ZGV
// CHECK: _ZGVbN4v_expf
void grow(float *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = __builtin_expf(a[i]);
}
