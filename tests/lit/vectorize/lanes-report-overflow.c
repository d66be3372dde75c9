// RUN: %cc --target=x86_64-linux-gnu %s | %jlm -O2 --remarks -o /dev/null 2>&1 | FileCheck %s

// CHECK-DAG: in add: vectorized a loop
int add(int *restrict a, const int *b, int n) {
  int overflows = 0;
  for (int i = 0; i < n; i++)
    overflows += __builtin_add_overflow(a[i], b[i], &a[i]);
  return overflows;
}

// CHECK-DAG: in multiply: vectorized a loop
_Bool multiply(unsigned short *restrict a, const unsigned short *b, int n) {
  _Bool any = 0;
  for (int i = 0; i < n; i++)
    any |= __builtin_mul_overflow(a[i], b[i], &a[i]);
  return any;
}

// No lane holds the whole product.
// CHECK-DAG: in multiply_wide: did not vectorize a loop
_Bool multiply_wide(long *restrict a, const long *b, int n) {
  _Bool any = 0;
  for (int i = 0; i < n; i++)
    any |= __builtin_mul_overflow(a[i], b[i], &a[i]);
  return any;
}

// Whether a sum overflows on the way depends on the order of its terms.
// CHECK-DAG: in total: did not vectorize a loop
_Bool total(const int *a, int n) {
  _Bool any = 0;
  int sum = 0;
  for (int i = 0; i < n; i++)
    any |= __builtin_add_overflow(sum, a[i], &sum);
  return any;
}
