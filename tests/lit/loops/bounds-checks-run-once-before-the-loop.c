// RUN: %cc %s > %t.ll
// RUN: %jlm -O2 --remarks %t.ll -o %t.bc 2>&1 | grep 'bounds checks' | FileCheck %s
// RUN: %link -o %t.ours < %t.bc && %run %t.ours > %t.ours.txt
// RUN: %link -o %t.plain < %t.ll && %run %t.plain | diff - %t.ours.txt
#include <limits.h>
#include <setjmp.h>
#include <stdio.h>

static jmp_buf escape;
static unsigned long sum;

__attribute__((noinline, noreturn)) static void fail(unsigned long index) {
  sum = ~index;
  longjmp(escape, 1);
}

#define LOOP(name, Type, header, index, isOutside)                                                 \
  __attribute__((noinline)) unsigned long name(Type from, Type to, Type size) {                    \
    unsigned long total = 0;                                                                       \
    for                                                                                            \
      header {                                                                                     \
        const Type k = index;                                                                      \
        if (isOutside)                                                                             \
          fail(k);                                                                                 \
        total += k ^ 5;                                                                            \
      }                                                                                            \
    return total;                                                                                  \
  }

// clang-format off
// CHECK-DAG: in upwards:
LOOP(upwards, unsigned, (unsigned i = from; i < to; i++), i, k >= size)
// CHECK-DAG: in downwards:
LOOP(downwards, unsigned, (unsigned i = to; i > from; i--), i - 3, k >= size)
// CHECK-DAG: in by_threes:
LOOP(by_threes, unsigned, (unsigned i = from; i < to; i++), 3 * i + 1, k > size)
// CHECK-DAG: in by_unknown_steps:
LOOP(by_unknown_steps, unsigned, (unsigned i = 0; i < to; i++), i * from + 2, k >= size)
// CHECK-DAG: in with_signs:
LOOP(with_signs, int, (int i = from; i < to; i++), (int)(5U - i), k < size)
// CHECK-DAG: in until_equal:
LOOP(until_equal, unsigned, (unsigned i = from; i < to; i++), i + 2, k == size)
// CHECK-NOT: in on_squares:
LOOP(on_squares, unsigned, (unsigned i = from; i < to; i++), i * i, k >= size)
// clang-format on

typedef unsigned long Loop(unsigned, unsigned, unsigned);

static unsigned long with_signs_of(unsigned from, unsigned to, unsigned size) {
  return with_signs((int)from, (int)to, (int)size);
}

static unsigned long outcome(Loop *loop, unsigned from, unsigned to, unsigned size) {
  if (!setjmp(escape))
    sum = loop(from, to, size);
  return sum;
}

int main(void) {
  Loop *const loops[] = {upwards,       downwards,   by_threes, by_unknown_steps,
                         with_signs_of, until_equal, on_squares};
  const unsigned starts[] = {0, 1, 2, 4, UINT_MAX / 3 - 2, INT_MAX - 3, INT_MAX + 3U, UINT_MAX - 9};
  const unsigned sizes[] = {0, 1, 2, 3, 5, 6, 7, 8, 22, 23, INT_MAX, INT_MAX + 1U, -3, UINT_MAX};
  for (int loop = 0; loop < 7; loop++)
    for (int start = 0; start < 8; start++)
      for (int size = 0; size < 14; size++)
        for (unsigned count = 0; count < 9; count++) {
          const unsigned to = loops[loop] == by_unknown_steps ? count : starts[start] + count;
          printf("%lu\n", outcome(loops[loop], starts[start], to, sizes[size]));
        }
  return 0;
}
