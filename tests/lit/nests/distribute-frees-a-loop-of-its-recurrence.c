// RUN: %cc %s | %remarks distribute | FileCheck %s --implicit-check-not='distributed a loop'

// CHECK-DAG: in mixed: {{.*}}distributed a loop
void mixed(int n, int *sums, const int *steps, float *x, const float *y, const float *z) {
  for (int i = 1; i < n; i++) {
    sums[i] = sums[i - 1] + steps[i];
    x[i] = (x[i] * y[i] + 3) / (z[i] * z[i] + y[i]) + x[i] / z[i];
  }
}

// Each statement needs the other's last result.
void cycle(int n, float *x, float *y, const float *z) {
  for (int i = 1; i < n; i++) {
    x[i] = y[i - 1] / z[i];
    y[i] = x[i] / (z[i] * z[i] + 1);
  }
}

// CHECK-DAG: in cheap: {{.*}}did not distribute a loop: it is not expected to pay
void cheap(int n, float *sums, float *x) {
  for (int i = 1; i < n; i++) {
    sums[i] = sums[i - 1] * sums[i] + 1;
    x[i] += 1;
  }
}

// CHECK-DAG: in forbidden: {{.*}}did not distribute a loop: a pragma forbids it
void forbidden(int n, int *sums, const int *steps, float *x, const float *y, const float *z) {
#pragma clang loop distribute(disable)
  for (int i = 1; i < n; i++) {
    sums[i] = sums[i - 1] + steps[i];
    x[i] = (x[i] * y[i] + 3) / (z[i] * z[i] + y[i]) + x[i] / z[i];
  }
}
