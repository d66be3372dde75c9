// RUN: %cc --target=x86_64-linux-gnu %s > %t.ll
// RUN: %jlm -O3 --pass-options='budget-nests<growth=1300>' --remarks -o /dev/null %t.ll 2>&1 | FileCheck %s
// RUN: %jlm -O3 --remarks -o /dev/null %t.ll 2>&1 | not grep 'used up the budget'

#define PRODUCT(name)                                                                              \
  __attribute__((noinline)) static void name(double *c, const double *a, const double *b, int n) { \
    for (int i = 0; i < n; i++)                                                                    \
      for (int j = 0; j < n; j++)                                                                  \
        for (int k = 0; k < n; k++)                                                                \
          c[i * n + j] += a[i * n + k] * b[k * n + j];                                             \
  }

// CHECK-DAG: in once: did not reorder a nest: others have used up the budget
PRODUCT(once)
// CHECK-DAG: in often: the new order is
PRODUCT(often)

void run(double *c, const double *a, const double *b, int n) {
  once(c, a, b, n);
  for (int round = 0; round < n; round++)
    often(c, a, b, n);
}
