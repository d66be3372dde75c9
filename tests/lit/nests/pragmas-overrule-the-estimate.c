// RUN: %cc %s -o %t.ll
// RUN: %jlm -O2 --remarks -o /dev/null %t.ll 2>&1 | FileCheck %s
// RUN: %jlm -O3 --remarks -o /dev/null %t.ll 2>&1 | FileCheck %s

// CHECK-DAG: in distributed: {{.*}}distributed a loop
void distributed(int n, float *sums, float *x) {
#pragma clang loop distribute(enable)
  for (int i = 1; i < n; i++) {
    sums[i] = sums[i - 1] * sums[i] + 1;
    x[i] += 1;
  }
}

// CHECK-DAG: in one_cycle: {{.*}}did not distribute a loop: it has no parts that could run apart
void one_cycle(int n, float *sums) {
#pragma clang loop distribute(enable)
  for (int i = 1; i < n; i++)
    sums[i] += sums[i - 1];
}

// CHECK-DAG: in jammed: {{.*}}unrolled and jammed a loop, 3 iterations at a time
void jammed(int n, int m, float *a) {
#pragma unroll_and_jam(3)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      a[i * m + j] *= 2;
}

// CHECK-DAG: in illegal: {{.*}}did not unroll and jam a loop: it would reverse a dependence
void illegal(int n, int m, float *a) {
#pragma unroll_and_jam
  for (int i = 1; i < n; i++)
    for (int j = 0; j < m - 1; j++)
      a[i * m + j] = a[(i - 1) * m + j + 1];
}

// CHECK-DAG: in immense: {{.*}}did not unroll and jam a loop: it would grow too large
void immense(int n, int m, float *a) {
#pragma unroll_and_jam(100000)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      a[i * m + j] *= 2;
}
