// RUN: %cc --target=x86_64-linux-gnu %s -o %t.ll
// RUN: %jlm -O3 -j1 --remarks -o /dev/null %t.ll 2>&1 | FileCheck %s --implicit-check-not='back in their places'

// CHECK: in swaps: unrolled a loop until its arrays are back in their places
// CHECK: in swaps: skewed a nest
void swaps(int steps, int n, double *u, double *v) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        v[i * n + j] = u[(i - 1) * n + j] + u[(i + 1) * n + j] + u[i * n + j - 1];
    double *old = u;
    u = v;
    v = old;
  }
}

// CHECK: in rotates: unrolled a loop until its arrays are back in their places
// CHECK: in rotates: skewed a nest
void rotates(long steps, long n, double *before, double *now, double *next) {
  for (long t = 0; t < steps; t++) {
    for (long i = 1; i < n - 1; i++)
      next[i] = now[i - 1] + now[i + 1] - before[i];
    double *oldest = before;
    before = now;
    now = next;
    next = oldest;
  }
}

// Its stores may go anywhere, so the copies would gain nothing.
void permutes(long steps, long n, const int *places, int *from, int *to) {
  for (long t = 0; t < steps; t++) {
    for (long i = 0; i < n; i++)
      to[places[i]] = from[i];
    int *old = from;
    from = to;
    to = old;
  }
}

// Each element needs all of the last step.
void iterates(long steps, long n, const double *a, double *x, double *y) {
  for (long t = 0; t < steps; t++) {
    for (long i = 0; i < n; i++) {
      double sum = 0;
      for (long j = 0; j < n; j++)
        sum += a[i * n + j] * x[j];
      y[i] = sum;
    }
    double *old = x;
    x = y;
    y = old;
  }
}
