// RUN: %cc %s | %jlm -O3 --remarks -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='made a loop the innermost'
#include <math.h>

// CHECK-DAG: in in_order: {{.*}}made a loop the innermost
void in_order(int n, int m, const double *a, double *norms) {
  for (int j = 0; j < m; j++) {
    double sum = 0;
    for (int i = 0; i < n; i++)
      sum += a[i * m + j] * a[i * m + j];
    norms[j] = sqrt(sum);
  }
}

// CHECK-DAG: in out_of_order: {{.*}}did not interchange loops: it would change the order
void out_of_order(int n, int m, double *a) {
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      a[i * m + j] = log(a[i * m + j]);
}

// CHECK-DAG: in may_read_it: {{.*}}did not reorder a nest: it has a call or another effect
void may_read_it(int n, int m, const int *a, double *norms) {
  for (int j = 0; j < m; j++) {
    double sum = 0;
    for (int i = 0; i < n; i++)
      sum += a[i * m + j];
    norms[j] = sqrt(sum);
  }
}
