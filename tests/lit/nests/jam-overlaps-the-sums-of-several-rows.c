// RUN: %cc %s | %remarks unroll-and-jam | FileCheck %s --implicit-check-not='and jammed'

// CHECK-DAG: in product: {{.*}}unrolled and jammed a loop, {{4|8}} iterations at a time
void product(int n, int m, const double *a, const double *x, double *y) {
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int j = 0; j < m; j++)
      sum += a[i * m + j] * x[j];
    y[i] = sum;
  }
}

// Each row needs all of the one before.
// CHECK-DAG: in in_place: {{.*}}it would reverse a dependence through memory
void in_place(int n, const double *a, double *x) {
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int j = 0; j < n; j++)
      sum += a[i * n + j] * x[j];
    x[i] = sum;
  }
}

// The rows run together as far as the shortest goes.
// CHECK-DAG: in triangle: {{.*}}unrolled and jammed a loop
void triangle(int n, const double *a, const double *x, double *y) {
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int j = 0; j <= i; j++)
      sum += a[i * n + j] * x[j];
    y[i] = sum;
  }
}

// CHECK-DAG: in forbidden: {{.*}}a pragma forbids it
void forbidden(int n, int m, const double *a, const double *x, double *y) {
#pragma nounroll_and_jam
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int j = 0; j < m; j++)
      sum += a[i * m + j] * x[j];
    y[i] = sum;
  }
}
