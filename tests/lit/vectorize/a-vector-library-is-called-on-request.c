// REQUIRES: x86_64
// RUN: %cc -fno-math-errno %s > %t.ll
// RUN: %jlm -O2 --vector-library=LIBMVEC %t.ll -o %t.out.ll
// RUN: FileCheck %s --implicit-check-not=_ZGVd < %t.out.ll
// RUN: %link -lmvec -lm -o %t < %t.out.ll && %run %t
// CHECK-DAG: call <2 x double> @_ZGVbN2v_sin(
// CHECK-DAG: call <4 x float> @_ZGVbN4vv_powf(

// The wider functions need AVX2.
// RUN: %cc -fno-math-errno -mavx2 %s | %jlm -O2 -vector-library=LIBMVEC \
// RUN:   | FileCheck %s --check-prefix=AVX2
// AVX2: call <4 x double> @_ZGVdN4v_sin(
// RUN: %cc -fno-math-errno -mavx %s | %jlm -O2 --vector-library=LIBMVEC \
// RUN:   | FileCheck %s --implicit-check-not=_ZGVd

// Not without the flag, and not if a call may set errno.
// RUN: %jlm -O2 %t.ll | not grep _ZGV
// RUN: %cc %s | %jlm -O2 --vector-library=LIBMVEC | not grep _ZGV
// RUN: not %jlm --vector-library=mine %t.ll 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: mine
#include <math.h>

__attribute__((noinline)) void sines(float *restrict a, const float *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] = sin(b[i]);
}

__attribute__((noinline)) void powers(float *restrict a, const float *b, float e, int n) {
  for (int i = 0; i < n; i++)
    a[i] = powf(b[i], e);
}

int main(int argc, char **argv) {
  float x[103], s[103], p[103];
  for (int i = 0; i < 103; i++)
    x[i] = i * 0.01f * argc;
  sines(s, x, 102 + argc);
  powers(p, x, 1.5f * argc, 102 + argc);
  for (int i = 0; i < 103; i++)
    if (fabs(s[i] - sin(x[i])) > 1e-6 || fabs(p[i] - pow(x[i], 1.5)) > 1e-6)
      return 1;
}
