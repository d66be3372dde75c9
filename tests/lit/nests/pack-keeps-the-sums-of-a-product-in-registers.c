// RUN: %cc --target=x86_64-linux-gnu -march=x86-64-v3 %s -o %t.ll
// RUN: %jlm -O3 --remarks -o /dev/null %t.ll 2>&1 | FileCheck %s --implicit-check-not=packed
// RUN: %jlm -O3 --disable=vectorize --remarks -o /dev/null %t.ll 2>&1 | not grep packed

// CHECK-DAG: in product: packed panels for a product
// CHECK-DAG: in product: vectorized an outer loop: width 4, interleaved 2 times
void product(int n, const double *a, const double *b, double *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
}

// The sums of a tile wait on the stack.
// CHECK-DAG: in scaled: packed panels for a product
void scaled(int n, double alpha, double beta, const double *a, const double *b, double *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = alpha * sum + beta * c[i * n + j];
    }
}

// The panel is transposed, and the tiles on the diagonal have fringes.
// CHECK-DAG: in triangle: packed panels for a product
// CHECK-DAG: in triangle: vectorized an outer loop
void triangle(int n, const double *a, double *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++)
      for (int k = 0; k < n; k++)
        c[i * n + j] += a[i * n + k] * a[j * n + k];
}

// A panel would miss the stores.
void in_place(int n, const double *a, double *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < i; k++)
        c[i * n + j] += a[i * n + k] * c[k * n + j];
}
