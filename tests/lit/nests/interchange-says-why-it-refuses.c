// RUN: %cc %s | %remarks interchange | FileCheck %s --implicit-check-not='made a loop'
void work(int);

// CHECK-DAG: in diagonal: {{.*}}it would reverse a dependence through memory
void diagonal(int n, int m, float *a) {
  for (int j = 0; j < m - 1; j++)
    for (int i = 1; i < n; i++)
      a[i * m + j] = a[(i - 1) * m + j + 1] + 1;
}

// CHECK-DAG: in strict_total: {{.*}}it would change the order in which a value is computed
float strict_total(int n, int m, const float *a) {
  float total = 0;
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      total += a[i * m + j];
  return total;
}

// CHECK-DAG: in parabola: {{.*}}the trip count of an inner loop is not affine
void parabola(int n, float *a) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < j * j; i++)
      a[i * n + j] *= 2;
}

// CHECK-DAG: in indirect: {{.*}}an address is not affine
void indirect(int n, int m, const int *rows, float *a) {
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      a[rows[i] * m + j] += j;
}

// CHECK-DAG: in calls: {{.*}}it has a call or another effect
void calls(int n, int m, int *a) {
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      work(a[i * m + j]);
}

// CHECK-DAG: in in_order: {{.*}}it is not expected to pay
void in_order(int n, int m, float *a) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      a[i * m + j] *= 2;
}

// CHECK-DAG: in vectorized_as_it_is: {{.*}}a pragma forbids it
void vectorized_as_it_is(int n, int m, float *a) {
  for (int j = 0; j < m; j++)
#pragma clang loop vectorize_width(4)
    for (int i = 0; i < n; i++)
      a[i * m + j] *= 2;
}
