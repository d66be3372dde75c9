// RUN: %cc %s | %jlm -O3 --disable=unroll-partially --emit=rvsdg | FileCheck %s

// CHECK-LABEL: @unknown: ptr = lambda
// CHECK-NOT: theta
// CHECK: ptrtoint
// CHECK: theta
void unknown(int n, const float *a, float *b) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      b[i * n + j] = 2 * a[i * n + j];
}

// With nothing left to test, the original is gone too.
// CHECK-LABEL: @known: ptr = lambda
// CHECK-NOT: gamma
// CHECK-NOT: ptrtoint
// CHECK: export
float in[512][512], out[512][512];
void known(void) {
  for (int j = 0; j < 512; j++)
    for (int i = 0; i < 512; i++)
      out[i][j] = 2 * in[i][j];
}
