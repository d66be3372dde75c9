// RUN: %cc --target=x86_64-linux-gnu %s -o %t.ll
// RUN: %jlm -O3 --parallelize --remarks -o /dev/null %t.ll 2>&1 | FileCheck %s --implicit-check-not='several threads'
// RUN: %jlm -O3 %t.ll | not grep GOMP
// RUN: %jlm -O1 --parallelize -o /dev/null %t.ll 2>&1 | FileCheck %s --check-prefix=LEVEL
// LEVEL: --parallelize does nothing at this level

// CHECK-DAG: in independent: made a loop run on several threads
void independent(long n, const double *x, double *y) {
  for (long i = 0; i < n; i++)
    y[i] = 1 / x[i];
}

// CHECK-DAG: in fractal: made a loop run on several threads
void fractal(int height, int width, int *out) {
  for (int row = 0; row < height; row++)
    for (int column = 0; column < width; column++) {
      int steps = 0;
      for (double z = 0; z * z < 4 && steps < 1000; steps++)
        z = z * z + row * 1e-3 - column * 1e-3;
      out[row * width + column] = steps;
    }
}

// CHECK-DAG: in sparse: made a loop run on several threads
void sparse(int n, const int *starts, const int *columns, const double *values, const double *x,
            double *restrict y) {
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int k = starts[i]; k < starts[i + 1]; k++)
      sum += values[k] * x[columns[k]];
    y[i] = sum;
  }
}

__attribute__((noinline)) static double cube(double x) {
  return x * x * x;
}

// CHECK-DAG: in calls_helper: made a loop run on several threads
void calls_helper(long n, double *x) {
  for (long i = 0; i < n; i++)
    x[i] = cube(x[i]);
}

// CHECK-DAG: in prefix: did not parallelize a loop: an iteration depends on an earlier one through memory
void prefix(long n, double *x) {
  for (long i = 2; i < n; i++)
    x[i] += x[i - 2];
}

// CHECK-DAG: in running: did not parallelize a loop: an iteration takes a value from the one before
void running(long n, double *x) {
  double sum = 0;
  for (long i = 0; i < n; i++)
    x[i] = sum += x[i];
}

// CHECK-DAG: in short_one: did not parallelize a loop: it has too little work
void short_one(double *restrict x, const double *y) {
  for (long i = 0; i < 300; i++)
    x[i] += y[i];
}

__attribute__((const)) long thread_number(long);

// CHECK-DAG: in by_thread: did not parallelize a loop: it has a call whose result may depend on the thread
void by_thread(long n, long *x) {
  for (long i = 0; i < n; i++)
    x[i] = thread_number(i);
}
