// RUN: %cc %s | %remarks interchange | FileCheck %s
#include <stddef.h>

// CHECK-DAG: in flat: {{.*}}made a loop the innermost
void flat(int n, int m, const float *a, float *b) {
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      b[i * m + j] = 2 * a[i * m + j];
}

// CHECK-DAG: in may_wrap: {{.*}}made a loop the innermost
void may_wrap(unsigned n, unsigned m, float *a) {
  for (unsigned j = 0; j < m; j++)
    for (unsigned i = 1; i < n; i++)
      a[i * m + j] += a[(i - 1) * m + j];
}

// CHECK-DAG: in rows_of_variable_length: {{.*}}made a loop the innermost
void rows_of_variable_length(size_t n, size_t m, double a[n][m]) {
  for (size_t j = 1; j < m; j++)
    for (size_t i = 0; i < n; i++)
      a[i][j] *= 3;
}

// CHECK-DAG: in rows_of_fixed_length: {{.*}}made a loop the innermost
void rows_of_fixed_length(int n, int m, double a[][500]) {
  for (int j = m - 1; j >= 0; j--)
    for (int i = 1; i < n; i++)
      a[i][j] -= a[i - 1][j];
}

// The sums wait where they will be stored.
// CHECK-DAG: in sums_at_home: {{.*}}the new order is x0 { s0 } x1 { x0 { s1 s2 } } x0 { s3 }
void sums_at_home(int n, int m, const double *a, double *sums) {
  for (int j = 0; j < m; j++) {
    double sum = 0;
    for (int i = 0; i < n; i++)
      sum += a[i * m + j];
    sums[j] = sum;
  }
}

// The sums of one tile wait on the stack.
// CHECK-DAG: in accumulator: {{.*}}made a loop the innermost, {{[0-9]+}} iterations at a time
void accumulator(int n, int m, const double *a, double *sums) {
  for (int j = 0; j < m; j++) {
    double sum = 0;
    for (int i = 0; i < n; i++)
      sum += a[i * m + j];
    sums[j] += sum;
  }
}

// CHECK-DAG: in integer_total: {{.*}}made a loop the innermost
int integer_total(int n, int m, const int *a) {
  int total = 0;
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      total += a[i * m + j];
  return total;
}

// CHECK-DAG: in relaxed_total: {{.*}}made a loop the innermost
float relaxed_total(int n, int m, const float *a) {
#pragma clang fp reassociate(on)
  float total = 0;
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      total += a[i * m + j];
  return total;
}

// Inverting the inner loop leaves `i` as a copy of the last `i + 1`.
// CHECK-DAG: in stops_early: {{.*}}made a loop the innermost
void stops_early(size_t n, size_t m, const float *a, float *b) {
  for (size_t j = 0; j < m; j++)
    for (size_t i = 0; i + 1 < n; i++)
      b[i * m + j] = a[(i + 1) * m + j] - a[i * m + j];
}

// The inner loop is empty at first.
// CHECK-DAG: in triangle: {{.*}}made a loop the innermost
void triangle(int n, float *a) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < j; i++)
      a[i * n + j] *= 2;
}

// CHECK-DAG: in band: {{.*}}made a loop the innermost
void band(int n, int m, int reach, const double *a, const double *b, double *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = i > reach ? i - reach : 0; k < (i + reach < n ? i + reach : n); k++)
        c[i * m + j] += a[i * n + k] * b[k * m + j];
}

// CHECK-DAG: in row_pointers: {{.*}}made a loop the innermost
void row_pointers(int n, int m, double **rows, double *sums) {
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      sums[j] += rows[i][j];
}
