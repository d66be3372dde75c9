// Runs a nest on several cases. Standard output gets a checksum of the memory after each, and
// standard error the cases in which the library was called.
#include <cblas.h>
#include <math.h>
#include <stdio.h>

typedef REAL T;

typedef void Nest(int m, int n, int p, int ld, T alpha, T beta, const T *a, const T *b, T *c);

static int numCalls;

#define COUNTED(name, result, parameters, arguments)                                               \
  result __real_cblas_##name parameters;                                                           \
  result __wrap_cblas_##name parameters {                                                          \
    numCalls++;                                                                                    \
    return __real_cblas_##name arguments;                                                          \
  }
#define ROUTINES(T, p)                                                                             \
  COUNTED(p##dot, T, (int n, T *x, int i, T *y, int j), (n, x, i, y, j))                           \
  COUNTED(p##gemv, void,                                                                           \
          (int o, int t, int m, int n, T s, T *a, int l, T *x, int i, T r, T *y, int j),           \
          (o, t, m, n, s, a, l, x, i, r, y, j))                                                    \
  COUNTED(                                                                                         \
      p##gemm, void,                                                                               \
      (int o, int t, int u, int m, int n, int k, T s, T *a, int i, T *b, int j, T r, T *c, int l), \
      (o, t, u, m, n, k, s, a, i, b, j, r, c, l))
ROUTINES(float, s)
ROUTINES(double, d)

enum { Size = 2048 };

struct Case {
  const char *name;
  int m, n, p, ld;
  T alpha, beta;
  /// Where C starts, and where a NaN is, in a block that holds A, B and C.
  int c, nan;
};

static const struct Case Cases[] = {
    {"large", 21, 18, 23, 24, 2, -1, 2 * Size, -1},
    {"small", 2, 3, 4, 24, 2, -1, 2 * Size, -1},
    {"empty", 21, 18, 0, 24, 2, -1, 2 * Size, -1},
    {"overlap", 21, 18, 23, 24, 2, -1, 30, -1},
    {"short-rows", 21, 18, 23, 5, 2, -1, 2 * Size, -1},
    {"alpha-0", 21, 18, 23, 24, 0, 1, 2 * Size, 2},
    {"beta-0", 21, 18, 23, 24, 1, 0, 2 * Size, 2 * Size},
    {"infinite", 21, 18, 23, 24, INFINITY, 1, 2 * Size, -1},
};

void try(const char *name, Nest *nest) {
  static T block[3 * Size];
  fprintf(stderr, "%s calls in:", name);
  for (const struct Case *c = Cases; c != Cases + sizeof Cases / sizeof *c; c++) {
    for (int i = 0; i < 3 * Size; i++)
      block[i] = i == c->nan ? NAN : i * 7 % 11 - 5;
    numCalls = 0;
    nest(c->m, c->n, c->p, c->ld, c->alpha, c->beta, block, block + Size, block + c->c);
    if (numCalls > 0)
      fprintf(stderr, " %s", c->name);

    unsigned checksum = 0;
    for (int i = 0; i < 3 * Size; i++) {
      char text[32];
      snprintf(text, sizeof text, "%.17g", isnan(block[i]) ? NAN : block[i] + 0.0);
      for (const char *letter = text; *letter; letter++)
        checksum = checksum * 31 + *letter;
    }
    printf("%s %s %u\n", name, c->name, checksum);
  }
  fputs(".\n", stderr);
}

int main(void) {}
