// Loop nests, each in the order in which its formula is usually written.

#include "kernels.h"

// Linear algebra

void matrix_product(int n, int m, int depth, const double *a, const double *b, double *c) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < m; j++) {
      double sum = 0;
      for (int k = 0; k < depth; k++)
        sum += a[i * depth + k] * b[k * m + j];
      c[i * m + j] = sum;
    }
  }
}

void scaled_product(size_t n, float alpha, float beta, const float a[n][n], const float b[n][n],
                    float c[n][n]) {
  for (size_t i = 0; i < n; i++) {
    for (size_t j = 0; j < n; j++) {
      c[i][j] *= beta;
      for (size_t k = 0; k < n; k++)
        c[i][j] += alpha * a[i][k] * b[k][j];
    }
  }
}

void gram_matrix(int n, int depth, const double *a, double *gram) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j <= i; j++) {
      double sum = 0;
      for (int k = 0; k < depth; k++)
        sum += a[i * depth + k] * a[j * depth + k];
      gram[i * n + j] = sum;
    }
  }
}

void matrix_vector(int n, int m, const double *a, const double *x, double *y) {
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int j = 0; j < m; j++)
      sum += a[i * m + j] * x[j];
    y[i] = sum;
  }
}

void vector_matrix(size_t n, size_t m, const double *x, const double *a, double *y) {
  for (size_t j = 0; j < m; j++) {
    y[j] = 0;
    for (size_t i = 0; i < n; i++)
      y[j] += x[i] * a[i * m + j];
  }
}

void transpose(int n, int m, const float *in, float *out) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < m; j++)
      out[j * n + i] = in[i * m + j];
  }
}

// Stencils

void heat(int steps, int n, double *now, double *next) {
  for (int step = 0; step < steps; step++) {
    for (int i = 1; i < n - 1; i++) {
      for (int j = 1; j < n - 1; j++)
        next[i * n + j] = 0.25 * (now[(i - 1) * n + j] + now[(i + 1) * n + j] + now[i * n + j - 1] +
                                  now[i * n + j + 1]);
    }
    for (int i = 1; i < n - 1; i++) {
      for (int j = 1; j < n - 1; j++)
        now[i * n + j] = next[i * n + j];
    }
  }
}

void sweep_columns(int n, int m, const double *factor, double *x) {
  for (int j = 0; j < m; j++) {
    for (int i = 1; i < n; i++)
      x[i * m + j] -= factor[i * m + j] * x[(i - 1) * m + j];
  }
}

// Images and signals

void filter_signal(int n, int taps, const float *weights, const float *in, float *out) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int k = 0; k < taps; k++)
      sum += weights[k] * in[i + k];
    out[i] = sum;
  }
}

void convolve(int height, int width, int size, const float *weights, const float *in, float *out) {
  for (int y = 0; y <= height - size; y++) {
    for (int x = 0; x <= width - size; x++) {
      float sum = 0;
      for (int dy = 0; dy < size; dy++) {
        for (int dx = 0; dx < size; dx++)
          sum += weights[dy * size + dx] * in[(y + dy) * width + x + dx];
      }
      out[y * width + x] = sum;
    }
  }
}

void blur_columns(unsigned height, unsigned width, const uint8_t *in, uint8_t *out) {
  for (unsigned x = 0; x < width; x++) {
    for (unsigned y = 1; y + 1 < height; y++)
      out[y * width + x] =
          (in[(y - 1) * width + x] + 2 * in[y * width + x] + in[(y + 1) * width + x]) / 4;
  }
}

void decay_rows(int height, int width, float keep, const float *in, float *out) {
  for (int y = 0; y < height; y++) {
    float level = 0;
    for (int x = 0; x < width; x++) {
      level = keep * level + in[y * width + x];
      out[y * width + x] = level;
    }
  }
}

// Statistics

void column_moments(int n, int m, const float *data, float *mean, float *variance) {
  for (int j = 0; j < m; j++) {
    float sum = 0;
    for (int i = 0; i < n; i++)
      sum += data[i * m + j];
    mean[j] = sum / n;
    float squares = 0;
    for (int i = 0; i < n; i++)
      squares += (data[i * m + j] - mean[j]) * (data[i * m + j] - mean[j]);
    variance[j] = squares / n;
  }
}

void covariance(int n, int m, const double *data, double *result) {
  for (int i = 0; i < m; i++) {
    for (int j = i; j < m; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++)
        sum += data[k * m + i] * data[k * m + j];
      result[i * m + j] = sum / (n - 1);
    }
  }
}

void distances(size_t n, size_t m, size_t dimensions, const float *points, const float *centres,
               float *result) {
  for (size_t i = 0; i < n; i++) {
    for (size_t j = 0; j < m; j++) {
      float sum = 0;
      for (size_t k = 0; k < dimensions; k++) {
        float gap = points[i * dimensions + k] - centres[j * dimensions + k];
        sum += gap * gap;
      }
      result[i * m + j] = sum;
    }
  }
}

// Dynamic programming

void extend_paths(int n, const int *paths, const int *edges, int *longer) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      int best = paths[i * n + j];
      for (int k = 0; k < n; k++) {
        int through = paths[i * n + k] + edges[k * n + j];
        best = through < best ? through : best;
      }
      longer[i * n + j] = best;
    }
  }
}

void cheapest_seams(int height, int width, const int *energy, int *cost) {
  for (int y = 1; y < height; y++) {
    for (int x = 1; x < width - 1; x++) {
      const int *above = cost + (y - 1) * width + x;
      int best = above[-1] < above[0] ? above[-1] : above[0];
      cost[y * width + x] = energy[y * width + x] + (above[1] < best ? above[1] : best);
    }
  }
}
