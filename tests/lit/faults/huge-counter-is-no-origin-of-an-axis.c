// RUN: %cc %s -o %t.ll
// RUN: %jlm -O3 --insert-before=reorder-nests:scramble-nests %t.ll | %link -o %t && %run %t
// RUN: %jlm -O3 %t.ll | %link -o %t && %run %t
// Bounds that counted from `id` would wrap.

enum { N = 100 };

#define TRIANGLE(name, attribute)                                                                  \
  __attribute__((attribute)) void name(long n, unsigned long seed, unsigned long *a) {             \
    for (long i = 1; i < n; i++) {                                                                 \
      unsigned long id = seed;                                                                     \
      for (long j = 0; j < i; j++)                                                                 \
        a[j * n + i] = a[j * n + i - 1] * 3 + id++;                                                \
    }                                                                                              \
  }

TRIANGLE(expected, optnone)
TRIANGLE(optimized, noinline)

int main(int argc, char **argv) {
  static unsigned long a[N * N], b[N * N];
  expected(N - 1 + argc, (1UL << 63) - 5 - argc, a);
  optimized(N - 1 + argc, (1UL << 63) - 5 - argc, b);
  return __builtin_memcmp(a, b, sizeof a) != 0;
}
