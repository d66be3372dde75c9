// Runs the kernels that its arguments name, or all. For each it prints a line: the name, its
// source file, a checksum of the results, and the seconds of the fastest of several runs.
//
// The first argument is the size of each dimension of the nests, or 0 for their large sizes.

#include "kernels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { BufferBytes = 32 << 20, MaxRows = 1024, MinRuns = 2 };
/// A single loop fits the first cache or nearly so, and is called many times in each run.
enum { LoopLength = 2003, CallsPerRun = 200, LeastLargeSide = 100 };
static const double SecondsPerKernel = 0.02;

typedef enum { Bytes, Shorts, Ints, Floats, Doubles } Element;

// Buffers start at different places in a page, as those from malloc do.
static _Alignas(64) char storage[3][BufferBytes + 1360];
static void *const a = storage[0], *const b = storage[1], *const c = storage[2];
static double result;
static int side;

/// Fills the buffers with copies of a random pattern, whose length suits no row.
static void Prepare(Element element) {
  static _Alignas(8) char pattern[8 * 10007];
  uint32_t state = 1;
  for (size_t i = 0; i < sizeof pattern; i++) {
    state = state * 1664525 + 1013904223;
    const int value = state >> 22;
    if (element == Bytes)
      pattern[i] = value;
    else if (element == Shorts && i % 2 == 0)
      *(int16_t *)&pattern[i] = value - 512;
    else if (element == Ints && i % 4 == 0)
      *(int *)&pattern[i] = value;
    else if (element == Floats && i % 4 == 0)
      *(float *)&pattern[i] = (value + 1) / 1100.0f;
    else if (element == Doubles && i % 8 == 0)
      *(double *)&pattern[i] = (value + 1) / 1100.0;
  }
  for (size_t done = 0; done < sizeof storage; done += sizeof pattern) {
    const size_t left = sizeof storage - done;
    memcpy((char *)storage + done, pattern, left < sizeof pattern ? left : sizeof pattern);
  }
  result = 0;
}

static unsigned long long Checksum(void) {
  unsigned long long hash, word;
  memcpy(&hash, &result, sizeof hash);
  for (size_t i = 0; i < sizeof storage; i += sizeof word) {
    memcpy(&word, (char *)storage + i, sizeof word);
    hash = (hash ^ hash >> 29 ^ word) * 0x100000001b3;
  }
  return hash;
}

/// Where threads may share the work, CPU time would not show that.
static double Now(void) {
  struct timespec time;
  clock_gettime(getenv("OMP_NUM_THREADS") ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

static int IsChosen(const char *name, char **chosen) {
  int isChosen = !*chosen;
  for (; *chosen; chosen++)
    isChosen |= strcmp(*chosen, name) == 0;
  return isChosen;
}

/// A table of pointers to the rows of a square in one of the buffers.
static double *const *Rows(int buffer, int length) {
  static double *tables[3][MaxRows];
  if (!tables[buffer][1] || tables[buffer][1] - tables[buffer][0] != length + 2) {
    for (int i = 0; i < length; i++)
      tables[buffer][i] = (double *)storage[buffer] + ((size_t)i * (length + 2));
  }
  return tables[buffer];
}

#define MEASURE(name, group, element, statement)                                                   \
  if (IsChosen(name, argv + 2)) {                                                                  \
    Prepare(element);                                                                              \
    statement;                                                                                     \
    const unsigned long long checksum = Checksum();                                                \
    double best = 1e9;                                                                             \
    const double end = Now() + SecondsPerKernel;                                                   \
    for (int run = 0; run < MinRuns || Now() < end; run++) {                                       \
      const double start = Now();                                                                  \
      statement;                                                                                   \
      const double seconds = Now() - start;                                                        \
      best = seconds < best ? seconds : best;                                                      \
    }                                                                                              \
    printf("%s %s %016llx %.9f\n", name, group, checksum, best);                                   \
  }
#define REPEAT(statement)                                                                          \
  for (int call = 0; call < CallsPerRun; call++)                                                   \
  statement
#define LOOP(name, element, ...)                                                                   \
  MEASURE(#name, "loops", element, REPEAT(name(SIZE(LoopLength), __VA_ARGS__)))
#define REDUCTION(name, element, ...)                                                              \
  MEASURE(#name, "loops", element, REPEAT(result += name(SIZE(LoopLength), __VA_ARGS__)))
#define SIZE(large) (side ? side : (large))
#define SIZED(name, group, element, ...)                                                           \
  MEASURE(#name, group, element,                                                                   \
          for (int call = side && side < LeastLargeSide ? CallsPerRun : 1; call > 0; call--)       \
              name(__VA_ARGS__))
#define NEST(name, element, ...) SIZED(name, "nests", element, __VA_ARGS__)
#define SHAPE(name, element, ...) SIZED(name, "shapes", element, __VA_ARGS__)

int main(int argc, char **argv) {
  if (argc < 2)
    return 1;
  side = atoi(argv[1]);
  LOOP(axpy, Floats, 0.001f, a, b)
  REDUCTION(dot, Doubles, a, b)
  REDUCTION(correlate, Shorts, a, b)
  LOOP(multiply_complex, Floats, a, b, c)
  LOOP(smooth, Doubles, a, b)
  LOOP(to_gray, Bytes, a, b)
  LOOP(brighten, Bytes, 40, a, b)
  REDUCTION(difference, Bytes, a, b)
  REDUCTION(count_between, Floats, 0.2f, 0.6f, a)
  REDUCTION(index_of_least, Ints, a)
  REDUCTION(last_match, Ints, 77, a)
  LOOP(knapsack_row, Ints, 13, 50, a, b)

  NEST(matrix_product, Doubles, SIZE(390), SIZE(410), SIZE(430), a, b, c)
  NEST(scaled_product, Floats, SIZE(450), 1.5f, 0.5f, a, b, c)
  NEST(gram_matrix, Doubles, SIZE(450), SIZE(500), a, b)
  NEST(matrix_vector, Doubles, SIZE(601), SIZE(703), a, b, c)
  NEST(vector_matrix, Doubles, SIZE(901), SIZE(1003), a, b, c)
  NEST(transpose, Floats, SIZE(1200), SIZE(1400), a, b)
  NEST(heat, Doubles, SIZE(10), SIZE(500), a, b)
  NEST(sweep_columns, Doubles, SIZE(901), SIZE(1003), a, b)
  NEST(filter_signal, Floats, SIZE(100000), SIZE(31), a, b, c)
  NEST(convolve, Floats, SIZE(480), SIZE(640), 5, a, b, c)
  NEST(blur_columns, Bytes, SIZE(1080), SIZE(1920), a, b)
  NEST(decay_rows, Floats, SIZE(720), SIZE(1280), 0.9f, a, b)
  NEST(column_moments, Floats, SIZE(2000), SIZE(700), a, b, c)
  NEST(covariance, Doubles, SIZE(500), SIZE(420), a, b)
  NEST(distances, Floats, SIZE(2000), SIZE(50), SIZE(100), a, b, c)
  NEST(extend_paths, Ints, SIZE(400), a, b, c)
  NEST(cheapest_seams, Ints, SIZE(720), SIZE(1280), a, b)

  SHAPE(band_product, Doubles, SIZE(900), SIZE(800), SIZE(40), a, b, c)
  SHAPE(solve_lower, Doubles, SIZE(500), SIZE(600), a, b)
  SHAPE(factor_lu, Doubles, SIZE(700), a)
  SHAPE(factor_cholesky, Doubles, SIZE(900), a, b)
  SHAPE(rows_product, Doubles, SIZE(500), Rows(0, SIZE(500)), Rows(1, SIZE(500)),
        Rows(2, SIZE(500)))
  SHAPE(rows_column_sums, Doubles, SIZE(1000), SIZE(1000), Rows(0, SIZE(1000)), b)
  SHAPE(diffuse, Floats, SIZE(40), SIZE(2500), a, b)
  SHAPE(wave, Doubles, SIZE(60), SIZE(4000000), a, b)
  SHAPE(relax, Doubles, SIZE(20), SIZE(1100), a, b)
  SHAPE(warp_time, Floats, SIZE(2500), SIZE(3000), a, b, c)
  SHAPE(shortest_paths, Ints, SIZE(600), a)
  SHAPE(best_splits, Ints, SIZE(1100), a)
}
