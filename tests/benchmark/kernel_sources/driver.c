// Runs the kernels that its arguments name, or all. For each it prints a line: the name, "loops" or
// "nests", a checksum of the results, and the CPU seconds of the fastest of several runs.

#include "kernels.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { BufferBytes = 8 << 20, MinRuns = 2 };
/// A single loop fits the first cache or nearly so, and is called many times in each run.
enum { LoopLength = 2003, CallsPerRun = 200 };
static const double SecondsPerKernel = 0.02;

typedef enum { Bytes, Shorts, Ints, Floats, Doubles } Element;

// Buffers start at different places in a page, as those from malloc do.
static _Alignas(64) char storage[3][BufferBytes + 1360];
static void *const a = storage[0], *const b = storage[1], *const c = storage[2];
static double result;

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

static double Now(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

static int IsChosen(const char *name, char **chosen) {
  int isChosen = !*chosen;
  for (; *chosen; chosen++)
    isChosen |= strcmp(*chosen, name) == 0;
  return isChosen;
}

#define MEASURE(name, group, element, statement)                                                   \
  if (IsChosen(name, argv + 1)) {                                                                  \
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
  MEASURE(#name, "loops", element, REPEAT(name(LoopLength, __VA_ARGS__)))
#define REDUCTION(name, element, ...)                                                              \
  MEASURE(#name, "loops", element, REPEAT(result += name(LoopLength, __VA_ARGS__)))
#define NEST(name, element, ...) MEASURE(#name, "nests", element, name(__VA_ARGS__))

int main(int argc, char **argv) {
  (void)argc;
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

  NEST(matrix_product, Doubles, 390, 410, 430, a, b, c)
  NEST(scaled_product, Floats, 450, 1.5f, 0.5f, a, b, c)
  NEST(gram_matrix, Doubles, 450, 500, a, b)
  NEST(matrix_vector, Doubles, 601, 703, a, b, c)
  NEST(vector_matrix, Doubles, 901, 1003, a, b, c)
  NEST(transpose, Floats, 1200, 1400, a, b)
  NEST(heat, Doubles, 10, 500, a, b)
  NEST(sweep_columns, Doubles, 901, 1003, a, b)
  NEST(filter_signal, Floats, 100000, 31, a, b, c)
  NEST(convolve, Floats, 480, 640, 5, a, b, c)
  NEST(blur_columns, Bytes, 1080, 1920, a, b)
  NEST(decay_rows, Floats, 720, 1280, 0.9f, a, b)
  NEST(column_moments, Floats, 2000, 700, a, b, c)
  NEST(covariance, Doubles, 500, 420, a, b)
  NEST(distances, Floats, 2000, 50, 100, a, b, c)
  NEST(extend_paths, Ints, 400, a, b, c)
  NEST(cheapest_seams, Ints, 720, 1280, a, b)
}
