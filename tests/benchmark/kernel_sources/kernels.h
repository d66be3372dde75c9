// The kernels are compiled apart from their caller, so they know neither sizes nor pointers.

#pragma once

#include <stddef.h>
#include <stdint.h>

// loops.c
void axpy(int n, float factor, const float *x, float *y);
double dot(size_t n, const double *x, const double *y);
int correlate(int n, const int16_t *x, const int16_t *y);
void multiply_complex(int n, const float *x, const float *y, float *product);
void smooth(size_t n, const double *in, double *out);
void to_gray(int n, const uint8_t *rgb, uint8_t *gray);
void brighten(size_t n, int amount, const uint8_t *in, uint8_t *out);
int difference(int n, const uint8_t *x, const uint8_t *y);
int count_between(int n, float low, float high, const float *x);
int index_of_least(int n, const int *x);
int last_match(int n, int wanted, const int *x);
void knapsack_row(int capacity, int weight, int value, const int *before, int *after);

// nests.c
void matrix_product(int n, int m, int depth, const double *a, const double *b, double *c);
void scaled_product(size_t n, float alpha, float beta, const float a[n][n], const float b[n][n],
                    float c[n][n]);
void gram_matrix(int n, int depth, const double *a, double *gram);
void matrix_vector(int n, int m, const double *a, const double *x, double *y);
void vector_matrix(size_t n, size_t m, const double *x, const double *a, double *y);
void transpose(int n, int m, const float *in, float *out);
void heat(int steps, int n, double *now, double *next);
void sweep_columns(int n, int m, const double *factor, double *x);
void filter_signal(int n, int taps, const float *weights, const float *in, float *out);
void convolve(int height, int width, int size, const float *weights, const float *in, float *out);
void blur_columns(unsigned height, unsigned width, const uint8_t *in, uint8_t *out);
void decay_rows(int height, int width, float keep, const float *in, float *out);
void column_moments(int n, int m, const float *data, float *mean, float *variance);
void covariance(int n, int m, const double *data, double *result);
void distances(size_t n, size_t m, size_t dimensions, const float *points, const float *centres,
               float *result);
void extend_paths(int n, const int *paths, const int *edges, int *longer);
void cheapest_seams(int height, int width, const int *energy, int *cost);

// shapes.c
void band_product(int n, int m, int reach, const double *band, const double *b, double *c);
void solve_lower(int n, int m, const double *lower, double *x);
void factor_lu(int n, double *a);
void factor_cholesky(int n, const double *a, double *l);
void rows_product(int n, double *const *a, double *const *b, double *const *c);
void rows_column_sums(int n, int m, double *const *rows, double *sums);
void diffuse(int steps, int n, float *u, float *v);
void wave(int steps, int n, double *height, double *speed);
void relax(int steps, int n, const double *source, double *u);
void warp_time(int n, int m, const float *x, const float *y, float *cost);
void shortest_paths(int n, int *distance);
void best_splits(int n, int *score);
