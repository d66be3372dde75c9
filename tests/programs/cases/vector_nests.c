/* What vectorizers get wrong in outer loops and in straight-line code. Floating-point results must
   be the same bit for bit. */
#include "vector_check.h"

#define EACH for (int i = 0; i < n; i++)
#define TIMES(count) for (int k = 0; k < (count); k++)
#define ANY (draw(1 << 16) * 65599u)
#define REAL ((draw(41) - 20) / 23.0)

// clang-format off
KERNEL(filter, float, n + 4, REAL,
  EACH { float s = 0; TIMES(n % 6) s += b[i + k] * c[k] * 0.2f; a[i] = s; })
KERNEL(filter_in_memory, float, n + 4, REAL,
  EACH { a[i] = 0; TIMES(n % 5 + 1) a[i] += b[i + k] * c[k] * 0.1f; })
KERNEL(columns, double, 4 * n, REAL,
  EACH { double s = 1; TIMES(n % 4 + 1) a[k * n + i] = s = s * 0.3 + b[k * n + i] * 0.1; })
KERNEL(rows, float, 4 * n, REAL,
  int m = n % 4 + 1; EACH { float s = 0; TIMES(m) s += b[i * m + k] * c[k] * 0.2f; a[i] = s; })
KERNEL(polynomial, double, n + 6, REAL,
  EACH { double y = 0; TIMES(n % 7) y = y * b[i] * 0.3 + c[k] * 0.5; a[i] = y; })
KERNEL(least_of_column, int, 5 * n, draw(9),
  EACH { int m = 9, at = -1; TIMES(n % 6) if (b[k * n + i] < m) { m = b[k * n + i]; at = k; } a[i] = at; })
KERNEL(total, unsigned, 4 * n, ANY,
  unsigned s = 17; EACH TIMES(n % 4 + 1) s += b[k * n + i] ^ k; result = s;)
KERNEL(three_deep, float, n + 8, REAL,
  EACH { float s = 0; TIMES(n % 3 + 1) for (int j = 0; j <= k; j++) s += b[i + j] * c[k] * 0.1f; a[i] = s; })

KERNEL(four_sums, unsigned, 4, ANY,
  if (n > 0) { unsigned w = b[0] + c[0], x = c[1] + b[1], y = b[2] + c[2], z = c[3] + b[3];
               a[3] = z; a[0] = w; a[2] = y; a[1] = x; result = y; })
KERNEL(four_that_may_overlap, unsigned, 4, ANY,
  if (n > 0) { a[0] = b[0] + 1; a[1] = b[1] + 2; a[2] = b[2] + 3; a[3] = b[3] + 4; })
KERNEL(four_in_a_chain, unsigned, 5, ANY,
  if (n > 0) { a[1] += a[0]; a[2] += a[1]; a[3] += a[2]; a[4] += a[3]; })
KERNEL(four_around_a_load, unsigned, 4, ANY,
  if (n > 0) { a[0] += 1; a[1] += 2; result = *b; a[2] += 3; a[3] += 4; })
KERNEL(butterflies, float, 4, REAL,
  if (n > 0) { float w = b[0], x = b[1], y = b[2], z = b[3];
               a[0] = (x + w) * 0.3f; a[1] = (w - x) * 0.7f; a[2] = (z + y) * 0.1f; a[3] = (y - z) * 0.9f; })
KERNEL(sum_of_sixteen, uint8_t, 16, ANY >> 9,
  if (n > 0) { int s = n; TIMES(16) s += abs(b[k] - c[k]); result = s; })
