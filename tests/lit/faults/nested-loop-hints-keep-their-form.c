// RUN: %cc %s | %jlm -O0 -S | FileCheck %s

// CHECK: !"llvm.loop.vectorize.followup_all"
// CHECK: !"llvm.loop.isvectorized"
void f(int *a, int n) {
#pragma clang loop vectorize(enable) unroll_count(4)
  for (int i = 0; i < n; i++)
    a[i] += i;
}
