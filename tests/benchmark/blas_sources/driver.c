// For each product, prints its name, a checksum, and the CPU seconds of one run.
#include <stdio.h>
#include <time.h>

typedef void Product(int n, const double *a, const double *b, double *c);
Product triple_loop, small_call;

enum { MaxSize = 1024, NumBatches = 3 };
static double a[MaxSize * MaxSize], b[MaxSize * MaxSize], c[MaxSize * MaxSize];

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

static void measure(const char *name, Product *product, int n, int runsPerBatch) {
  // Small integers, so that every order of summation gives the same.
  for (int i = 0; i < n * n; i++) {
    a[i] = i * 7 % 11 - 5;
    b[i] = i * 5 % 13 - 6;
  }
  double best = 0;
  for (int batch = 0; batch < NumBatches; batch++) {
    const double start = now();
    for (int run = 0; run < runsPerBatch; run++)
      product(n, a, b, c);
    const double seconds = (now() - start) / runsPerBatch;
    best = batch == 0 || seconds < best ? seconds : best;
  }
  double checksum = 0;
  for (int i = 0; i < n * n; i++)
    checksum += c[i] * (i % 97 + 1);
  printf("%s %.17g %g\n", name, checksum, best);
}

int main(void) {
  measure("triple_loop", triple_loop, MaxSize, 1);
  measure("small_call", small_call, 4, 1000000);
}
