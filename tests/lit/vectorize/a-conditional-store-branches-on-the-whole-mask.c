// RUN: %cc --target=x86_64-linux-gnu %s | %jlm -O2 | FileCheck %s
// RUN: %cc --target=x86_64-linux-gnu -march=skylake-avx512 %s | %jlm -O2 \
// RUN:   | FileCheck %s --check-prefix=MASKED --implicit-check-not=reduce.and

// CHECK: @llvm.vector.reduce.and.v4i1
// CHECK: store <4 x float>
// MASKED: @llvm.masked.store
void square_positive(float *restrict a, const float *b, int n) {
  for (int i = 0; i < n; i++)
    if (b[i] > 0)
      a[i] = b[i] * b[i];
}
