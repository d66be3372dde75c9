// RUN: %cc --target=x86_64-linux-gnu -march=skylake-avx512 %s > %t.ll
// RUN: %jlm -O2 --remarks %t.ll -o %t.out.ll 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=CODE < %t.out.ll
// RUN: %cc --target=x86_64-linux-gnu %s | %jlm -O2 --remarks -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SSE --implicit-check-not=masked
// SSE: in scale: vectorized a loop

// CHECK-DAG: in scale: vectorized a loop: {{.*}} then masked width 8
// CODE-LABEL: @scale(
// CODE-NOT: store float
// CODE: @llvm.masked.store
// CODE-NOT: store float
// CODE-LABEL: @sum(
void scale(float *restrict a, const float *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] = 2 * b[i];
}

// CHECK-DAG: in sum: vectorized a loop: {{.*}} then masked width 8
int sum(const int *a, int n) {
  int total = 0;
  for (int i = 0; i < n; i++)
    total += a[i];
  return total;
}

// The next call's loads would wait for a masked store.
// CHECK-DAG: in in_place: vectorized a loop: {{.*}} then width 8
void in_place(float *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}
