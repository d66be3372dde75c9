// RUN: %cc -I%S/../../programs/cases %s -o %t.ll
// RUN: for flags in -O2 -O3 "-O3 --shuffle=1" "-O3 --force-vector-width=4"; do \
// RUN:   %jlm $flags %t.ll | %link -o %t && %run %t || exit; \
// RUN: done

/* LLVM 22 gets this wrong at -O2, so it cannot be among the programs that also start from its output.
   A store gives allocated memory its own type. So it may replace what a load or a store of another
   type touched before, and must stay behind that. */
#include "check.h"
#include <string.h>

#define FOR(i, end) for (int i = 0; i < end; i++)

OPAQUE void in_a_later_loop(const int *in, float *out, float *restrict copy, int n) {
  FOR(i, n) copy[i] += in[n - 1 - i];
  FOR(i, n) out[i] = copy[i];
}

OPAQUE void after_an_invariant_load(const int *in, float *out, float *restrict copy, int n) {
  FOR(i, n) copy[i] += *in;
  FOR(i, n) out[i] = copy[i];
}

OPAQUE void read_as_bytes(void *cells, int *restrict bits, int n) {
  FOR(i, n) FOR(j, n) {
    ((float *)cells)[j * n + i] = ((int *)cells)[j * n + i];
    memcpy(&bits[j * n + i], (int *)cells + j * n + i, sizeof(int));
  }
}

OPAQUE void in_the_next_iteration(const int *in, float *out, int *restrict copy, int n) {
  FOR(i, n) {
    out[i] = 0.5f;
    copy[i] = in[i] + 1;
  }
}

OPAQUE void over_a_store(int *first, float *second, int n) {
  FOR(i, n) {
    first[i] = i;
    second[i] = i * 0.5f;
  }
}

OPAQUE void in_a_row(int *first, float *second, int x, int y) {
  first[0] = x * y;
  first[1] = x * y;
  first[2] = x * y;
  *second = 0.5f;
  first[3] = x * y;
}

OPAQUE void over_a_counter(int *count, float *out, int n) {
  FOR(i, n) {
    *count += 3;
    out[i] = 0.5f;
  }
}

enum { Side = 32, Length = Side * Side };

static void *numbered(void) {
  int *cells = malloc((Length + 1) * sizeof *cells);
  FOR(i, Length + 1) cells[i] = i;
  return cells;
}

OPAQUE static int holds(const void *cells, int index, float expected) {
  return memcmp((const char *)cells + index * sizeof expected, &expected, sizeof expected) == 0;
}

int main(void) {
  static volatile int length = Length, side = Side;
  static float floats[2][Length];
  static int ints[Length];

  int *cells = numbered();
  in_a_later_loop(cells, (float *)cells, floats[0], length);
  FOR(i, Length) CHECK(floats[0][i] == Length - 1 - i);

  cells = numbered();
  after_an_invariant_load(cells + 5, (float *)cells, floats[1], length);
  FOR(i, Length) CHECK(floats[1][i] == 5);

  read_as_bytes(numbered(), ints, side);
  FOR(i, Length) CHECK(holds(ints, i, i));

  cells = numbered();
  in_the_next_iteration(cells + 1, (float *)cells, ints, length);
  FOR(i, Length) CHECK(ints[i] == i + 2);

  over_a_store(cells, (float *)cells + 1, length);
  FOR(i, Length) CHECK(memcmp(cells + i, &i, sizeof i) == 0);

  in_a_row(cells, (float *)cells, side, length);
  CHECK(holds(cells, 0, 0.5f));

  cells = numbered();
  over_a_counter(cells + Length - 1, (float *)cells, length);
  CHECK(holds(cells, Length - 1, 0.5f));
}
