// Single loops, written as a programmer would who does not think of the compiler.

#include "kernels.h"

void axpy(int n, float factor, const float *x, float *y) {
  for (int i = 0; i < n; i++)
    y[i] += factor * x[i];
}

double dot(size_t n, const double *x, const double *y) {
  double sum = 0;
  for (size_t i = 0; i < n; i++)
    sum += x[i] * y[i];
  return sum;
}

int correlate(int n, const int16_t *x, const int16_t *y) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += x[i] * y[i];
  return sum;
}

void multiply_complex(int n, const float *x, const float *y, float *product) {
  for (int i = 0; i < n; i++) {
    float real = x[2 * i] * y[2 * i] - x[2 * i + 1] * y[2 * i + 1];
    float imaginary = x[2 * i] * y[2 * i + 1] + x[2 * i + 1] * y[2 * i];
    product[2 * i] = real;
    product[2 * i + 1] = imaginary;
  }
}

void smooth(size_t n, const double *in, double *out) {
  for (size_t i = 1; i + 1 < n; i++)
    out[i] = 0.25 * in[i - 1] + 0.5 * in[i] + 0.25 * in[i + 1];
}

void to_gray(int n, const uint8_t *rgb, uint8_t *gray) {
  for (int i = 0; i < n; i++)
    gray[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
}

void brighten(size_t n, int amount, const uint8_t *in, uint8_t *out) {
  for (size_t i = 0; i < n; i++) {
    int value = in[i] + amount;
    out[i] = value > 255 ? 255 : value < 0 ? 0 : value;
  }
}

int difference(int n, const uint8_t *x, const uint8_t *y) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += x[i] > y[i] ? x[i] - y[i] : y[i] - x[i];
  return sum;
}

int count_between(int n, float low, float high, const float *x) {
  int count = 0;
  for (int i = 0; i < n; i++) {
    if (x[i] >= low && x[i] < high)
      count++;
  }
  return count;
}

int index_of_least(int n, const int *x) {
  int least = x[0], index = 0;
  for (int i = 1; i < n; i++) {
    if (x[i] < least) {
      least = x[i];
      index = i;
    }
  }
  return index;
}

int last_match(int n, int wanted, const int *x) {
  int last = -1;
  for (int i = 0; i < n; i++) {
    if (x[i] == wanted)
      last = i;
  }
  return last;
}

void knapsack_row(int capacity, int weight, int value, const int *before, int *after) {
  for (int room = weight; room <= capacity; room++) {
    int with = before[room - weight] + value;
    after[room] = with > before[room] ? with : before[room];
  }
}
