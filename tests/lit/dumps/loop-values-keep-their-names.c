// RUN: %cc %s | %jlm -O2 --disable=vectorize --emit=rvsdg | FileCheck %s
// The loop is rotated, widened and unrolled, and its remainder is a copy.
// CHECK-COUNT-2: theta ({{.*}}%total.{{[0-9]+}} = {{.*}}%i.{{[0-9]+}} =
int sum(const int *a, int n) {
  int total = 0;
  for (int i = 0; i < n; ++i)
    total += a[i] * 3;
  return total;
}
