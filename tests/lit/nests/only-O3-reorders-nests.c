// RUN: %cc --target=x86_64-linux-gnu %s -o %t.ll
// RUN: %jlm -O3 --remarks -o /dev/null %t.ll 2>&1 | FileCheck %s --implicit-check-not='in small: the new order'
// RUN: %jlm -O2 --remarks -o /dev/null %t.ll 2>&1 | not grep 'the new order'
// RUN: %jlm -O3 --disable=pack --remarks -o /dev/null %t.ll 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REST --implicit-check-not='packed'

#define PRODUCT                                                                                    \
  for (int i = 0; i < n; i++)                                                                      \
    for (int j = 0; j < n; j++)                                                                    \
      for (int k = 0; k < n; k++)                                                                  \
        c[i * n + j] += a[i * n + k] * b[k * n + j];

// CHECK: in product: {{.*}}packed panels
// REST: in product: {{.*}}made a loop the innermost
// REST: in product: {{.*}}unrolled and jammed a loop
void product(int n, const double *a, const double *b, double *c) {
  PRODUCT
}

__attribute__((minsize)) void small(int n, const double *a, const double *b, double *c) {
  PRODUCT
}
