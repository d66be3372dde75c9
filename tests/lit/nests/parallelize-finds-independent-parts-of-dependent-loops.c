// RUN: %cc --target=x86_64-linux-gnu %s -o %t.ll
// RUN: %jlm -O3 -j1 --parallelize --remarks -o /dev/null %t.ll 2>&1 | FileCheck %s

// Only row `k` is both read and written by different iterations.
// CHECK: in shortest_paths: the new order is x0 { split parallel x1 {
void shortest_paths(long n, int *d) {
  for (long k = 0; k < n; k++)
    for (long i = 0; i < n; i++)
      for (long j = 0; j < n; j++) {
        int through = d[i * n + k] + d[k * n + j];
        d[i * n + j] = through < d[i * n + j] ? through : d[i * n + j];
      }
}

// CHECK-NOT: in two_pivots: {{.*}}split parallel
// CHECK: in two_pivots: did not parallelize a loop
void two_pivots(long n, int *d) {
  for (long k = 1; k < n; k++)
    for (long i = 0; i < n; i++)
      for (long j = 0; j < n; j++)
        d[i * n + j] += d[k * n + j] ^ d[(k - 1) * n + n - 1 - j];
}

// The calls that set `errno` are on different diagonals.
// CHECK: in cholesky: the new order is wavefront tile
double sqrt(double);
void cholesky(long n, double *a) {
  for (long i = 0; i < n; i++) {
    for (long j = 0; j < i; j++) {
      for (long k = 0; k < j; k++)
        a[i * n + j] -= a[i * n + k] * a[j * n + k];
      a[i * n + j] /= a[j * n + j];
    }
    for (long k = 0; k < i; k++)
      a[i * n + i] -= a[i * n + k] * a[i * n + k];
    a[i * n + i] = sqrt(a[i * n + i]);
  }
}

// The best order for one thread has the columns innermost.
// CHECK: in triangular_product: the new order is {{.*}}parallel tile x1
void triangular_product(long m, long n, const double *a, double *b) {
  for (long i = 0; i < m; i++)
    for (long j = 0; j < n; j++)
      for (long k = i + 1; k < m; k++)
        b[i * n + j] += a[k * m + i] * b[k * n + j];
}
