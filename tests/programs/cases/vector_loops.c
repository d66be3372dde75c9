/* What vectorizers get wrong in inner loops. */
#include "vector_check.h"

#include <errno.h>
#include <math.h>

#define EACH for (int i = 0; i < n; i++)
#define SMALL (draw(41) - 20)
#define ANY (draw(1 << 16) * 65599u)
#define REAL (SMALL / 7.0)
/* Zeros of both signs are the greatest, and there is a NaN now and then. */
#define AWKWARD (draw(9) ? (draw(3) ? -draw(5) : -0.0) : __builtin_nan(""))

// clang-format off
/* Elementwise, and overlap. */
KERNEL(add, unsigned, n, ANY, EACH a[i] = b[i] + c[i];)
KERNEL(update, float, n, REAL, EACH a[i] = a[i] * 0.5f + b[i] * 0.25f;)
KERNEL(two_stores, unsigned, n, ANY, EACH { a[i] = c[i] + 1; b[i] = c[i] * 3; })
KERNEL(reads_ahead, unsigned, n + 1, ANY, EACH a[i] = a[i + 1] + b[i];)
KERNEL(reads_behind, unsigned, n + 64, ANY, EACH a[i + 64] = a[i] + b[i];)
KERNEL(backwards, uint16_t, n, ANY, for (int i = n - 1; i >= 0; i--) a[i] = b[i] + i;)
KERNEL(reversed, double, n, REAL, EACH a[i] = b[n - 1 - i];)
KERNEL(by_pointers, uint8_t, n, ANY, for (uint8_t *end = a + n; a != end;) *a++ = *b++ ^ 0x55;)
KERNEL(invariant_load, unsigned, n, ANY, EACH a[i] = b[i] + *c;)
KERNEL(invariant_store, unsigned, n, ANY, EACH *a = b[i] + 1;)
KERNEL(swap_ends, unsigned, n, ANY,
  if (n > 0) for (unsigned *end = a + n - 1; a < end; a++, end--) { unsigned t = *a; *a = *end; *end = t; })
KERNEL(classes, float, n, draw(5) ? AWKWARD : INFINITY,
  EACH a[i] = isnan(b[i]) ? 1 : isnormal(b[i]) ? 2 : isfinite(c[i]);)

/* Counts that take a division, or the nearer of two bounds. */
KERNEL(step_of_two, unsigned, n + 1, ANY, for (size_t i = 0; i < n; i += 2) a[i] = b[i + 1];)
KERNEL(whole_pairs, unsigned, n, ANY, for (size_t i = 0; i + 1 < n; i += 2) a[i] = b[i + 1];)
KERNEL(step_of_three, unsigned, n, ANY, for (unsigned i = 1; i < n; i += 3) a[i] = b[i] + i;)
KERNEL(unknown_step, unsigned, n, ANY, for (int i = 0, k = n % 3 + 1; i < n; i += k) a[i] = b[i] + i;)
KERNEL(two_bounds, unsigned, n, ANY,
  int m = n * 7 % 300 - 9, i = 0; for (; i < n && i < m; i++) a[i] = b[i] + 1; result = i;)
KERNEL(breaks_at_a_bound, unsigned, n, ANY,
  int m = n * 7 % 300 - 9; for (int i = n - 1; i >= 0; i--) { if (i <= m) break; a[i] = b[i] + 1; })

/* Reductions: the start counts once. */
KERNEL(sum, int, n, SMALL, int s = 1000; EACH s += b[i]; result = s;)
KERNEL(difference, int, n, SMALL, int s = 7; EACH s = s - b[i] + c[i]; result = s;)
KERNEL(product, unsigned, n, ANY | 1, unsigned p = 3; EACH p *= b[i]; result = p;)
KERNEL(bits, unsigned, n, ANY,
  unsigned x = 5, all = ~1u, any = 64;
  EACH { x ^= b[i]; all &= b[i] | c[i] | a[i]; any |= 1u << (c[i] & 15); }
  result = x + (double)all + any;)
KERNEL(extremes, int, n, SMALL,
  int low = -15, high = 15;
  EACH { low = b[i] < low ? b[i] : low; high = b[i] > high ? b[i] : high; }
  result = low * 100 + high;)
KERNEL(sum_that_cancels, int, n, i % 2 ? -2000000000 : 2000000000,
  int s = 0; if (n % 2 == 0 && n > 0 && *b > 0) EACH s += b[i]; result = s;)
KERNEL(sum_if, int, n, SMALL, int s = 9; EACH if (b[i] > 0 && c[i] < 4) s += b[i] * c[i]; result = s;)
KERNEL(sum_of_bytes, uint8_t, n, ANY, uint8_t s = 200; EACH s += b[i]; result = s;)
KERNEL(all_and_any, int, n, draw(200),
  _Bool all = 1, any = 0; EACH { all &= b[i] > 0; any |= c[i] == 7; } result = all + 2 * any;)
KERNEL(sum_in_memory, unsigned, n, ANY, EACH *a += b[i];)
KERNEL(strict_sum, float, n, REAL, float s = 0.1f; EACH s += b[i] * c[i]; result = s;)
KERNEL(running_sum, unsigned, n, ANY, unsigned s = 1; EACH { a[i] = s; s += b[i]; } result = s;)
KERNEL(loose_sum, float, n, SMALL,
  float s = 3;
  EACH { _Pragma("clang fp reassociate(on)") s += b[i] * c[i]; }
  result = s;)

/* Searches. */
KERNEL(first_least, int, n, SMALL,
  int m = 0, k = -1; EACH if (b[i] < m) { m = b[i]; k = i; } result = m * 1000 + k;)
KERNEL(last_greatest, unsigned, n, draw(9),
  unsigned m = 8; long k = -7; EACH if (b[i] >= m) { m = b[i]; k = i; } result = m * 1000.0 + k;)
KERNEL(greatest_real, float, n, AWKWARD,
  float m = -3; EACH m = b[i] > m ? b[i] : m; result = m;)
KERNEL(greatest_from_first, double, n, AWKWARD,
  if (n > 0) { double m = *b; int k = 0; EACH if (m < b[i]) { m = b[i]; k = i; } *a = m; result = k; })
KERNEL(least_with_partner, int, n, SMALL,
  int m = 5, v = 77; EACH { int other = c[i]; if (b[i] <= m) { m = b[i]; v = other; } }
  result = m * 1000 + v;)
KERNEL(index_of_least, int, n, SMALL, int k = 0; EACH if (b[i] < b[k]) k = i; result = k;)
KERNEL(last_match, int, n, draw(100), int k = -1; EACH if (b[i] == 3) k = i; result = k;)
KERNEL(last_value, int, n, draw(100), int v = 55; EACH if (b[i] < 3) v = c[i]; result = v;)
KERNEL(last_of_two, int, n, draw(100),
  int v = 55; EACH { if (b[i] == 1) v = i; else if (b[i] == 2) v = -i; } result = v;)
KERNEL(first_match, int, n, draw(100), int k = n; for (int i = n; i-- > 0;) if (b[i] == 3) k = i; result = k;)
KERNEL(any_match, uint8_t, n, ANY >> 9, int found = 2; EACH if (b[i] == 3) found = 5; result = found;)

/* Values from the iteration before, and after the loop. */
KERNEL(previous, unsigned, n, ANY,
  unsigned p = 11; EACH { unsigned x = b[i]; a[i] = x - p; p = x; } result = p;)
KERNEL(two_previous, unsigned, n, ANY,
  unsigned p = 11, q = 13; EACH { unsigned x = b[i]; a[i] = x + p * q; q = p; p = x; } result = q;)
KERNEL(last_computed, unsigned, n, ANY, unsigned x = 4; EACH a[i] = x = b[i] * 3; result = x;)

/* Inactive lanes neither trap nor store. */
KERNEL(store_if, int, n, SMALL, EACH if (b[i] > 0) a[i] = c[i];)
KERNEL(store_either, int, n, SMALL, EACH { if (b[i] > 0) a[i] = b[i] / 2; else a[i] = c[i]; })
KERNEL(past_the_end, unsigned, n, ANY, for (int i = 0; i < n + 70; i++) if (i < n) a[i] = b[i] + 1;)
KERNEL(before_the_start, unsigned, n, ANY, for (int i = 0; i < n + 5; i++) if (i >= 5) a[i - 5] = b[i - 5] + 1;)
KERNEL(past_the_end_backwards, double, n, REAL, for (int i = n + 9; i >= 0; i--) if (i < n) a[i] = -b[i];)
KERNEL(divide_if, int, n, draw(4) ? draw(5) - 2 : INT32_MIN,
  EACH a[i] = b[i] != 0 && b[i] != -1 ? c[i] / b[i] : 1;)
KERNEL(null_if_never, int, n, SMALL,
  int *volatile none = 0; int *p = none; EACH a[i] = b[i] > 1 << 20 ? *p : b[i] / 2;)
KERNEL(ways, int, n, draw(7),
  EACH { if (b[i] == 1 || c[i] == 2) continue; if (c[i] > 4 || b[i] > 5) a[i] = 1; else a[i] = 3 & b[i]; })
KERNEL(cases, int, n, draw(7),
  EACH switch (b[i]) { case 1: case 5: a[i] = c[i]; break; case 2: break; default: a[i] = 6; })

/* Counters that wrap. */
KERNEL(byte_counter, uint8_t, n, ANY, uint8_t k = 200; EACH { a[i] = k; k += 7; } result = k;)
KERNEL(index_that_wraps, unsigned, 256, ANY, uint8_t k = 130; EACH a[k++] = b[i & 255];)
KERNEL(bound_that_wraps, unsigned, n, ANY,
  for (unsigned i = -9, end = i + n; i != end; i++) a[i + 9] = b[i + 9] + i;)
KERNEL(start_that_wraps, unsigned, n, ANY,
  volatile unsigned half = 1u << 31; unsigned x = half, y = half + 1;
  for (size_t i = x + y; i < (size_t)n; i++) a[i] = b[i] + i;)
KERNEL(variable_step, unsigned, n, ANY, unsigned k = ~0u - 40; EACH { a[i] = k / 3; k += n; } result = k;)

/* Strides and records. */
KERNEL(even, unsigned, 2 * n - 1, ANY, EACH a[i] = b[2 * i] + 1;)
KERNEL(spread, unsigned, 3 * n - 2, ANY, EACH a[3 * i] = b[i];)
KERNEL(variable_stride, unsigned, (n % 3 + 1) * n, ANY, int k = n % 3 + 1; EACH a[i] = b[i * k] + 1;)
KERNEL(swap_pairs, uint16_t, 2 * n, ANY, EACH { a[2 * i] = b[2 * i + 1]; a[2 * i + 1] = b[2 * i]; })
KERNEL(pairs_in_place, unsigned, 2 * n, ANY, EACH { a[2 * i] += b[i]; a[2 * i + 1] *= 3; })
KERNEL(gray, uint8_t, 3 * n, ANY >> 9, EACH a[i] = (77 * b[3 * i] + 150 * b[3 * i + 1] + 29 * b[3 * i + 2]) >> 8;)
KERNEL(triples, uint8_t, 3 * n, ANY >> 9, EACH { a[3 * i + 2] = b[i]; a[3 * i] = c[i]; a[3 * i + 1] = i; })
KERNEL(scale_fields, unsigned, 3 * n, ANY,
  EACH { a[3 * i] = b[3 * i] * 3 + 1; a[3 * i + 1] = b[3 * i + 1] * 5 + 1; a[3 * i + 2] = b[3 * i + 2] * 7 + 1; })
KERNEL(mix_fields, uint8_t, 2 * n, ANY >> 9,
  EACH { a[2 * i + 1] = (a[2 * i + 1] + c[2 * i + 1]) / 2; a[2 * i] = (a[2 * i] + c[2 * i]) / 2; })
KERNEL(shift_fields, uint8_t, 2 * n, ANY >> 9,
  EACH { a[2 * i] = b[2 * i] * 3 >> 1; a[2 * i + 1] = b[2 * i + 1] * 999 >> 10; })
KERNEL(look_up, unsigned, n, ANY, unsigned x = 1; EACH x ^= b[c[i] % n]; result = x;)

/* Mixed widths. */
KERNEL(average, uint8_t, n, ANY >> 9, EACH a[i] = (b[i] + c[i] + 1) >> 1;)
KERNEL(third, uint8_t, n + 1, ANY >> 9, EACH a[i] = (b[i] + b[i + 1] + c[i]) / 3;)
KERNEL(distance, int8_t, n, ANY >> 9, EACH a[i] = abs(b[i] - c[i]) + abs(b[i]);)
KERNEL(sum_of_distances, uint8_t, n, ANY >> 9,
  int s = 0; EACH s += b[i] > c[i] ? b[i] - c[i] : c[i] - b[i]; result = s;)
KERNEL(saturate, uint8_t, n, ANY >> 9, EACH { int v = 2 * b[i] - c[i]; a[i] = v < 0 ? 0 : v > 255 ? 255 : v; })
KERNEL(signed_shift, int8_t, n, ANY >> 9, EACH a[i] = (b[i] * c[i] >> 9) + (b[i] - c[i]) % 5 + (b[i] >> 20);)
KERNEL(high_half, int16_t, n, ANY >> 9, EACH a[i] = b[i] * c[i] >> 16;)
KERNEL(mixed_signs, uint8_t, n, ANY >> 9, EACH a[i] = ((int8_t)b[i] < c[i]) + 2 * (b[i] + 1u > (unsigned)(int8_t)c[i]);)
KERNEL(wide_sum, int16_t, n, ANY >> 9, long s = -5; EACH s += b[i] * c[i]; result = s;)
KERNEL(count_bytes, uint8_t, n, draw(50) ? 255 : 0, long s = 3; EACH if (b[i] == 255) s++; result = s;)
KERNEL(total_of_bytes, uint8_t, n, 255 - draw(2), long s = 3; EACH s += b[i]; result = s;)
KERNEL(add_saturated, int16_t, n, ANY >> 9,
  EACH { int v = b[i] + c[i]; a[i] = v > 32767 ? 32767 : v < -32768 ? -32768 : v; })
KERNEL(nearly_saturated, uint8_t, n, ANY >> 9, EACH { int v = b[i] + c[i]; a[i] = v >= 255 ? 254 : v; })
KERNEL(subtract_saturated, uint8_t, n, ANY >> 9, EACH { int v = b[i] - c[i]; a[i] = v < 0 ? 0 : v; })

/* Only a root that is taken sets errno. */
KERNEL(roots, double, n, draw(200) ? draw(99) : -1,
  errno = 0; EACH { double r = sqrt(b[i]); a[i] = r > 0 ? r : 0; } result = errno;)
KERNEL(roots_if, float, n, SMALL, errno = 0; EACH a[i] = b[i] > 1 ? sqrtf(b[i]) : 0; result = errno;)
