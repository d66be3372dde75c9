// RUN: %cc %s -o %t.ll
// RUN: %jlm -O3 --remarks -o /dev/null %t.ll 2>&1 | FileCheck %s --implicit-check-not='in small: {{.*}}jammed'
// RUN: %jlm -O2 --remarks -o /dev/null %t.ll 2>&1 | not grep 'made a loop\|jammed'
// RUN: %jlm -O3 --disable=interchange --remarks -o /dev/null %t.ll 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REST --implicit-check-not='made a loop'

#define PRODUCT                                                                                    \
  for (int i = 0; i < n; i++)                                                                      \
    for (int j = 0; j < n; j++)                                                                    \
      for (int k = 0; k < n; k++)                                                                  \
        c[i * n + j] += a[i * n + k] * b[k * n + j];

// CHECK: in product: {{.*}}made a loop the innermost
// CHECK: in product: {{.*}}unrolled and jammed a loop
// REST: in product: {{.*}}unrolled and jammed a loop
void product(int n, const double *a, const double *b, double *c) {
  PRODUCT
}

__attribute__((minsize)) void small(int n, const double *a, const double *b, double *c) {
  PRODUCT
}
