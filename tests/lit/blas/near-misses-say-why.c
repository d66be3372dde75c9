// RUN: %cc %s | %jlm --raise-blas --remarks -o /dev/null 2>&1 | FileCheck %s

struct Layer {
  double scale;
  const double *weights;
};

// CHECK: in scaled_sum: did not raise a loop to BLAS: the scale of the sum varies, or is in memory
void scaled_sum(const struct Layer *layer, int n, const double *x, double *y) {
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int k = 0; k < n; k++)
      sum += layer->weights[i * n + k] * x[k];
    y[i] = layer->scale * sum;
  }
}

// CHECK: in scaled_terms: did not raise a loop to BLAS: a third factor varies, or is in memory
void scaled_terms(const struct Layer *layer, int n, const double *x, double *y) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++)
      y[i] += layer->scale * layer->weights[i * n + k] * x[k];
}

// CHECK: in local_scale: raised a loop to cblas_dgemv
void local_scale(const struct Layer *layer, int n, const double *x, double *y) {
  const double scale = layer->scale;
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++)
      y[i] += scale * layer->weights[i * n + k] * x[k];
}

// CHECK: in unrolled_sum: did not raise a loop to BLAS: no loop in it sums up products
void unrolled_sum(int n, const double a[][4], const double *x, double *y) {
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int k = 0; k < 4; k++)
      sum += a[i][k] * x[k];
    y[i] = sum;
  }
}
