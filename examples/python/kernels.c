// What the scripts in this folder work on.

#include <stdlib.h>

struct list {
  struct list *next;
  int value;
};

static int square(int x) {
  return x * x;
}

static int clamp(int x, int limit) {
  return x < limit ? x : limit;
}

int sum_of_squares(const int *numbers, int n) {
  int sum = 0;
  for (int i = 0; i < n; ++i)
    sum += clamp(square(numbers[i]), square(30));
  return sum;
}

void scale(float *restrict out, const float *restrict in, int n, float factor) {
  for (int i = 0; i < n; ++i)
    out[i] = in[i] * factor;
}

static void count(int *bins, const int *numbers, int n) {
  for (int i = 0; i < n; ++i)
    bins[numbers[i] & 7] += 1;
}

static void accumulate(int *totals, const int *bins) {
  totals[0] = bins[0];
  for (int i = 1; i < 8; ++i)
    totals[i] = totals[i - 1] + bins[i];
}

int cumulative_histogram(const int *numbers, int n) {
  int *bins = calloc(8, sizeof *bins);
  int *totals = malloc(8 * sizeof *totals);
  count(bins, numbers, n);
  accumulate(totals, bins);
  int result = totals[3];
  free(bins);
  free(totals);
  return result;
}

struct list *reverse(struct list *list, float *weight) {
  struct list *done = NULL;
  while (list) {
    struct list *rest = list->next;
    *weight += list->value;
    list->next = done;
    done = list;
    list = rest;
  }
  return done;
}

unsigned hash(const int *numbers, int n) {
  unsigned state = 5381;
  for (int i = 0; i < n; ++i) {
    unsigned number = numbers[i];
    state = state * 33 + ((state | number) - (state ^ number));
  }
  return state;
}
