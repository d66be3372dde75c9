/* A reordered nest gives the bits that the source's order gives: for empty and short loops, at the
   edges of tiles, with arrays that overlap, and with rows that run into each other. */
#include "check.h"
#include <string.h>

enum { Length = 24000, Part = Length / 3 };
typedef void Kernel(int n, int m, int row, float *a, float *b, float *c);

/* Each kernel has a twin that no pass touches. */
#define KERNEL(name, ...)                                                                          \
  OPAQUE void name(int n, int m, int row, float *a, float *b, float *c) {                          \
    __VA_ARGS__                                                                                    \
  }                                                                                                \
  __attribute__((optnone)) void name##_as_written(int n, int m, int row, float *a, float *b,       \
                                                  float *c) {                                      \
    __VA_ARGS__                                                                                    \
  }
#define FOR(i, first, end) for (int i = first; i < end; i++)

// clang-format off
KERNEL(product, FOR(i, 0, n) FOR(j, 0, m) {
  float sum = 0;
  FOR(k, 0, n) sum += a[i * n + k] * b[k * row + j];
  c[i * row + j] = sum;
})
KERNEL(product_in_place, FOR(i, 0, n) FOR(j, 0, m) {
  c[i * row + j] *= 0.5f;
  FOR(k, 0, n) c[i * row + j] += a[i * n + k] * b[k * row + j];
})
KERNEL(rows, FOR(i, 0, n) {
  float level = b[i];
  FOR(j, 0, m) c[i * row + j] = level = level * 0.5f + a[i * row + j];
})
KERNEL(columns, FOR(j, 0, m) FOR(i, 1, n) c[i * row + j] -= a[i * row + j] * c[(i - 1) * row + j];)
KERNEL(diagonal, FOR(j, 0, m) FOR(i, 1, n) c[i * row + j] = a[j] + c[(i - 1) * row + j + 1];)
KERNEL(transpose, FOR(i, 0, n) FOR(j, 0, m) c[j * n + i] = a[i * row + j];)
KERNEL(triangle, FOR(i, 0, n) FOR(j, i, m) {
  float sum = 0;
  FOR(k, 0, n) sum += a[k * row + i] * a[k * row + j];
  c[i * row + j] = sum;
})
KERNEL(conditional, FOR(j, 0, m) FOR(i, 0, n) if (a[i * row + j] > 0.5f) c[j] += b[i * row + j];)
KERNEL(wrapping, for (unsigned j = -3; j != m - 3u; j++) for (unsigned i = 0; i < n; i++)
  c[i * row + (unsigned char)j] += a[i * row + j + 3];)
KERNEL(every_other, for (size_t j = 0; j < m; j += 2) for (unsigned i = 0; i < n; i += 3)
  c[i * row + j] += a[i * row + j];)
KERNEL(by_pointers, FOR(i, 0, n) {
  float sum = 0, *weight = b;
  for (float *p = a + i * row; p < a + i * row + m; p++) sum += *p * *weight++;
  c[i] = sum;
})
KERNEL(fused, FOR(j, 0, m) b[j] = a[j] + 1; FOR(j, 0, m) c[j] = a[j] * b[j];)
KERNEL(distributed, _Pragma("clang loop distribute(enable)") FOR(j, 1, m) {
  b[j] = b[j - 1] * 0.5f + c[j - 1];
  c[j] = a[j] / 3;
})
KERNEL(jammed, _Pragma("unroll_and_jam(3)") FOR(i, 1, n) FOR(j, 1, m)
  c[i * row + j] = (c[(i - 1) * row + j] + c[i * row + j - 1]) * a[j];)
// clang-format on

static float initial[Length], actual[Length], expected[Length];

static void compare(Kernel *kernel, Kernel *as_written) {
  static const int heights[] = {0, 1, 3, 4, 9}, widths[] = {0, 1, 7, 8, 21, 515};
  static const int starts[][3] = {{0, Part, 2 * Part}, {0, 0, 0}, {0, 9, 1}, {2, Part, 0}};
  FOR(h, 0, 5) FOR(w, 0, 6) FOR(s, 0, 4) FOR(slack, -1, 2) {
    const int n = heights[h], m = widths[w], row = m + slack, *at = starts[s];
    if (row < 0)
      continue;
    memcpy(actual, initial, sizeof initial);
    memcpy(expected, initial, sizeof initial);
    kernel(n, m, row, actual + at[0], actual + at[1], actual + at[2]);
    as_written(n, m, row, expected + at[0], expected + at[1], expected + at[2]);
    CHECK(memcmp(actual, expected, sizeof actual) == 0);
  }
}

/* Nothing may be loaded for a loop that does not run. */
struct Shape {
  long height, width;
};
OPAQUE void scale(long count, const struct Shape *shape, float *const *data) {
  for (long i = 0; i < count; i++)
    for (long x = 0; x < shape->width; x++)
      for (long y = 0; y < shape->height; y++)
        (*data)[y * shape->width + x] *= 2;
}

int main(void) {
  FOR(i, 0, Length) initial[i] = (i * 7919 % 1000) / 1700.0f;
#define COMPARE(name) compare(name, name##_as_written)
  COMPARE(product), COMPARE(product_in_place), COMPARE(rows), COMPARE(columns);
  COMPARE(diagonal), COMPARE(transpose), COMPARE(triangle), COMPARE(conditional);
  COMPARE(wrapping), COMPARE(fused), COMPARE(distributed), COMPARE(jammed);
  COMPARE(every_other), COMPARE(by_pointers);

  static float *const *volatile nowhere;
  scale(1, &(struct Shape){0, 20}, nowhere);
  scale(1, &(struct Shape){20, 0}, nowhere);
}
