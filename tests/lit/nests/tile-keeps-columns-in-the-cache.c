// RUN: %cc %s | %remarks tile | FileCheck %s --implicit-check-not='tiled a loop'

// CHECK-DAG: in transpose: {{.*}}tiled a loop
void transpose(int n, int m, const double *in, double *out) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      out[j * n + i] = in[i * m + j];
}

// CHECK-DAG: in fits: {{.*}}did not tile a loop: it is not expected to pay
void fits(const double in[40][40], double out[40][40]) {
  for (int i = 0; i < 40; i++)
    for (int j = 0; j < 40; j++)
      out[j][i] = in[i][j];
}

// CHECK-DAG: in skewed: {{.*}}did not tile a loop: it would reverse a dependence through memory
void skewed(int n, const double *in, double *out) {
  for (int i = 1; i < n; i++)
    for (int j = 0; j < n - 1; j++)
      out[j * n + i] = out[(j + 1) * n + i - 1] + in[i * n + j];
}
