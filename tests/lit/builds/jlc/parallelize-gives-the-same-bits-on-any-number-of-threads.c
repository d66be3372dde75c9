// RUN: jlc -O3 -fjlm-parallelize -fjlm-remarks %s -lm -o %t 2>&1 | FileCheck %s
// RUN: jlc -O0 %s -lm -o %t.plain && %run %t.plain > %t.expected
// RUN: export OMP_WAIT_POLICY=passive
// RUN: env OMP_NUM_THREADS=1 %run %t | diff %t.expected -
// RUN: env OMP_NUM_THREADS=3 %run %t | diff %t.expected -
// RUN: env OMP_NUM_THREADS=3 OMP_DISPLAY_AFFINITY=true OMP_AFFINITY_FORMAT=thread-%%n %run %t 2>&1 | grep thread-2
// RUN: jlc -O3 -fjlm-parallelize -fopenmp -fno-openmp -o %t.dashes -Wl,--no-as-needed -lm -- %s
// RUN: jlc -O3 -fjlm-parallelize -static %s -lm -o %t.static && %run %t.static | diff %t.expected -
// RUN: jlc -O3 -fjlm-parallelize -r %s -o %t.o
//
// A program without such a loop does not need the runtime.
// RUN: echo 'int main(void) {}' | jlc -O3 -fjlm-parallelize -x c - -o %t.empty
// RUN: llvm-readelf --needed-libs %t.empty | not grep omp
#include <errno.h>
#include <math.h>
#include <stdio.h>

enum { N = 400 };
static double a[N * N], b[N * N], c[N * N];

// CHECK-DAG: in product: made a loop run on several threads
__attribute__((noinline)) void product(int n, const double *x, const double *y, double *z) {
#pragma STDC FP_CONTRACT OFF
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        z[i * n + j] += x[i * n + k] * y[k * n + j];
}

// CHECK-DAG: in smooth: the new order is wavefront
__attribute__((noinline)) void smooth(int steps, int n, double *u) {
  for (int t = 0; t < steps; t++)
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        u[i * n + j] =
            (u[(i - 1) * n + j] + u[i * n + j - 1] + u[i * n + j + 1] + u[(i + 1) * n + j]) / 4;
}

// CHECK-DAG: in logarithms: made a loop run on several threads
__attribute__((noinline)) void logarithms(int n, const double *x, double *y) {
  for (int i = 0; i < n; i++)
    y[i] = log(x[i]);
}

/// With errors in two places, of which the later counts; or with none.
static int error_after(double early, double late) {
  a[10] = early;
  a[N * N / 2] = late;
  errno = EINTR;
  logarithms(N * N, a, b);
  return errno;
}

int main(void) {
  for (int i = 0; i < N * N; i++)
    a[i] = b[i] = 1 + i % 97 / 7.0;
  product(N, a, b, c);
  smooth(100, N, c);
  for (int i = 0; i < N * N; i += 101)
    printf("%a\n", c[i]);
  printf("%d\n", error_after(1, 1));
  printf("%d\n", error_after(0, -1));
  printf("%d\n", error_after(-1, 0));
}
