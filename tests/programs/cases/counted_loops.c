/* Loops of many counter types, steps and comparisons, with bounds near wrap-around. Each must do
   what its twin does, whose counter is volatile. */
#include "check.h"
#include <stdint.h>

typedef __uint128_t Wide;
enum { MaxTrips = 11 };
static const uint64_t Factor = 1000003;

#define STEP(U, step) (i = (U)((U)i + (U)(step)))

/* One loop hashes its counter, one only counts, and one tests at its end. `U` is `T` without a
   sign, so that the counter may wrap. */
#define LOOPS(name, T, U, relation, step)                                                          \
  OPAQUE static uint64_t name##_hash(T i, T bound) {                                               \
    uint64_t hash = 0;                                                                             \
    for (; i relation bound; STEP(U, step))                                                        \
      hash = hash * Factor + (uint64_t)i;                                                          \
    return hash;                                                                                   \
  }                                                                                                \
  OPAQUE static uint64_t name##_count(T i, T bound) {                                              \
    uint64_t count = 0;                                                                            \
    for (; i relation bound; STEP(U, step))                                                        \
      count += 3;                                                                                  \
    return count + (uint64_t)i;                                                                    \
  }                                                                                                \
  OPAQUE static uint64_t name##_once(T i, T bound) {                                               \
    uint64_t count = 0;                                                                            \
    do                                                                                             \
      count++;                                                                                     \
    while (STEP(U, step), i relation bound);                                                       \
    return count;                                                                                  \
  }                                                                                                \
  OPAQUE static void name(Wide start, Wide end) {                                                  \
    const T bound = (T)end;                                                                        \
    volatile T i = (T)start;                                                                       \
    uint64_t hash = 0, trips = 0;                                                                  \
    for (; trips <= MaxTrips && i relation bound; STEP(U, step), trips++)                          \
      hash = hash * Factor + (uint64_t)i;                                                          \
    if (trips > MaxTrips)                                                                          \
      return;                                                                                      \
    CHECK(name##_hash((T)start, bound) == hash);                                                   \
    CHECK(name##_count((T)start, bound) == 3 * trips + (uint64_t)i);                               \
    if (trips > 0 || !(STEP(U, step), i relation bound))                                           \
      CHECK(name##_once((T)start, bound) == (trips > 0 ? trips : 1));                              \
  }

#define FOR_RELATIONS(X, name, T, U)                                                               \
  X(name##_less, T, U, <, 1)                                                                       \
  X(name##_greater, T, U, >, -1)                                                                   \
  X(name##_unequal, T, U, !=, 1)                                                                   \
  X(name##_unequal_down, T, U, !=, -1)                                                             \
  X(name##_at_most, T, U, <=, 1)                                                                   \
  X(name##_less_by_three, T, U, <, 3)                                                              \
  X(name##_away, T, U, >, 1)

#define FOR_TYPES(X)                                                                               \
  FOR_RELATIONS(X, u8, uint8_t, uint8_t)                                                           \
  FOR_RELATIONS(X, i32, int32_t, uint32_t)                                                         \
  FOR_RELATIONS(X, u32, uint32_t, uint32_t)                                                        \
  FOR_RELATIONS(X, i64, int64_t, uint64_t)                                                         \
  FOR_RELATIONS(X, u128, Wide, Wide)

FOR_TYPES(LOOPS)

/* Bounds around zero, and around the change of sign. */
OPAQUE static void sweep(void (*check)(Wide, Wide), size_t size) {
  const Wide edges[] = {0, (Wide)1 << (8 * size - 1)};
  for (int edge = 0; edge < 4; edge++) {
    for (int start = -6; start <= 5; start++) {
      for (int end = -6; end <= 5; end++)
        check(edges[edge / 2] + start, edges[edge % 2] + end);
    }
  }
}
#define SWEEP(name, T, ...) sweep(name, sizeof(T));

/* These counters cannot wrap, so they may count in 64 bits. */
OPAQUE static int64_t sum_up(int from, int to) {
  int64_t sum = 0;
  for (int i = from; i < to; i++)
    sum += i;
  return sum;
}

OPAQUE static int64_t sum_down_to(int from, int to) {
  int64_t sum = 0;
  for (int i = from; i >= to; i -= 2)
    sum += i;
  return sum;
}

OPAQUE static int64_t sum_while_above(int from, unsigned bound) {
  int64_t sum = 0;
  for (int i = from; (unsigned)i > bound; i++)
    sum += i;
  return sum;
}

OPAQUE static int count_by_threes(int from, int to) {
  int count = 0;
  for (int i = from; i <= to; i += 3)
    count++;
  return count;
}

OPAQUE static int sum_forwards(const int *from, const int *to) {
  int sum = 0;
  for (; from != to; from++)
    sum += *from;
  return sum;
}

OPAQUE static int sum_backwards(const int *from, const int *to) {
  int sum = 0;
  while (to > from)
    sum += *--to;
  return sum;
}

OPAQUE static int constant_bounds(void) {
  int count = 0;
  for (uint8_t i = 250; i != 4; i++)
    count += 1;
  for (uint32_t i = 3; i < 100; i--)
    count += 100;
  for (int32_t i = INT32_MAX - 5; i < INT32_MAX; i++)
    count += 10000;
  return count;
}

int main(void) {
  FOR_TYPES(SWEEP)
  CHECK(sum_up(-3, 7) == 15);
  CHECK(sum_up(INT32_MAX - 6, INT32_MAX) == 6LL * INT32_MAX - 21);
  CHECK(sum_up(INT32_MIN, INT32_MIN + 5) == 5LL * INT32_MIN + 10);
  CHECK(sum_up(INT32_MAX, INT32_MIN) == 0);
  CHECK(sum_down_to(5, -3) == 5);
  CHECK(sum_down_to(INT32_MIN + 6, INT32_MIN + 2) == 3LL * INT32_MIN + 12);
  CHECK(sum_while_above(-6, 3) == -21);
  CHECK(sum_while_above(-6, UINT32_MAX - 5) == 0);
  CHECK(count_by_threes(INT32_MAX - 9, INT32_MAX - 3) == 3);
  CHECK(count_by_threes(INT32_MIN, INT32_MIN + 8) == 3);
  CHECK(count_by_threes(4, 4) == 1 && count_by_threes(5, 4) == 0);
  const int powers[] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512};
  for (int n = 0; n <= 10; n++) {
    CHECK(sum_forwards(powers, powers + n) == (1 << n) - 1);
    CHECK(sum_backwards(powers, powers + n) == (1 << n) - 1);
  }
  CHECK(constant_bounds() == 50410);
}
