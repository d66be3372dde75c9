// RUN: %cc --target=x86_64-linux-gnu %s | %remarks skew | FileCheck %s --implicit-check-not='skewed'

// CHECK-DAG: in jacobi: skewed a nest
// CHECK-DAG: in jacobi: the new order is tile x0/{{[0-9]+}} { tile x1/{{[0-9]+}} { tile x2/{{[0-9]+}} {
void jacobi(int steps, int n, double *u, double *v) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        v[i * n + j] =
            u[(i - 1) * n + j] + u[(i + 1) * n + j] + u[i * n + j - 1] + u[i * n + j + 1];
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        u[i * n + j] = v[i * n + j];
  }
}

// A row needs the one above up to the next column, so it runs behind that.
// CHECK-DAG: in sweep: skewed a nest
// CHECK-DAG: in sweep: unrolled and jammed a loop
void sweep(int n, double *u) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < n - 1; j++)
      u[i * n + j] = (u[i * n + j - 1] + u[(i - 1) * n + j + 1]) / 3;
}

// The first element needs the last, which no skew can allow for.
void periodic(int steps, int n, double *u, double *v) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n; i++)
      v[i] = u[i - 1] + u[i];
    v[0] = u[n - 1] + u[0];
    for (int i = 0; i < n; i++)
      u[i] = v[i];
  }
}
