// RUN: %cc %s -o %t.ll
// RUN: %jlm -O3 --remarks %t.ll 2> %t.remarks | %link -o %t && %run %t
// RUN: FileCheck %s < %t.remarks
#include <string.h>

enum { N = 40 };

#define PRODUCT                                                                                    \
  for (int i = 0; i < n; i++)                                                                      \
    for (int j = 0; j < n; j++)                                                                    \
      for (int k = 0; k < n; k++)                                                                  \
        c[i][j] += a[i][k] * b[k][j];

// CHECK: in product: the new order is
__attribute__((noinline)) void product(int n, unsigned **a, unsigned **b, unsigned **c) {
  PRODUCT
}

__attribute__((optnone)) static void expected(int n, unsigned **a, unsigned **b, unsigned **c) {
  PRODUCT
}

static unsigned data[2][3 * N][N];

/// One row of the result may be the same as any other row.
__attribute__((optnone)) static int agrees(int shared) {
  for (int side = 0; side < 2; side++) {
    unsigned *rows[3 * N];
    for (int i = 0; i < 3 * N; i++) {
      rows[i] = data[side][i];
      for (int j = 0; j < N; j++)
        rows[i][j] = i * j + 1;
    }
    rows[2 * N + 7] = data[side][shared] + shared % 2;
    (side ? product : expected)(N, rows, rows + N, rows + 2 * N);
  }
  return memcmp(data[0], data[1], sizeof data[0]) == 0;
}

int main(void) {
  for (int shared = 0; shared < 3 * N - 1; shared++) {
    if (!agrees(shared))
      return 1;
  }
}
