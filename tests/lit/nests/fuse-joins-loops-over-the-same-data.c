// RUN: %cc %s | %remarks fuse | FileCheck %s --implicit-check-not='fused a loop'

// CHECK-DAG: in chain: {{.*}}fused a loop with the next
void chain(int n, const float *x, float *y, float *z) {
  for (int i = 0; i < n; i++)
    y[i] = x[i] + 1;
  for (int i = 0; i < n; i++)
    z[i] = x[i] * y[i];
}

// CHECK-DAG: in two_sums: {{.*}}fused a loop with the next
double two_sums(long n, const double *x) {
  double sum = 0, squares = 0;
  for (long i = 0; i < n; i++)
    sum += x[i];
  for (long i = 0; i < n; i++)
    squares += x[i] * x[i];
  return squares - sum * sum;
}

// CHECK-DAG: in looks_ahead: {{.*}}did not fuse loops: it would reverse a dependence
void looks_ahead(int n, const float *x, float *y, float *z) {
  for (int i = 0; i < n; i++)
    y[i] = x[i] + 1;
  for (int i = 0; i < n; i++)
    z[i] = x[i] * y[i + 1];
}

// CHECK-DAG: in longer: {{.*}}did not fuse loops: their trip counts differ
void longer(const float *x, float *y, float *z) {
  for (int i = 0; i < 5000; i++)
    y[i] = x[i] + 1;
  for (int i = 0; i < 5001; i++)
    z[i] = x[i] * y[i];
}

// The second loop needs the whole sum.
void normalize(int n, float *x) {
  float sum = 0;
  for (int i = 0; i < n; i++)
    sum += x[i];
  for (int i = 0; i < n; i++)
    x[i] /= sum;
}
