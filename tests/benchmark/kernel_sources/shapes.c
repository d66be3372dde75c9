// Nests that are no boxes, or whose best order is no permutation of their loops.

#include "kernels.h"

static int min(int a, int b) {
  return a < b ? a : b;
}

static int max(int a, int b) {
  return a > b ? a : b;
}

// Bounds that move

void band_product(int n, int m, int reach, const double *band, const double *b, double *c) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < m; j++) {
      double sum = 0;
      for (int k = max(0, i - reach); k < min(n, i + reach + 1); k++)
        sum += band[i * n + k] * b[k * m + j];
      c[i * m + j] = sum;
    }
  }
}

void solve_lower(int n, int m, const double *lower, double *x) {
  for (int j = 0; j < m; j++) {
    for (int i = 0; i < n; i++) {
      double rest = x[i * m + j];
      for (int k = 0; k < i; k++)
        rest -= lower[i * n + k] * x[k * m + j];
      x[i * m + j] = rest / (lower[i * n + i] + n);
    }
  }
}

void factor_lu(int n, double *a) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      for (int k = 0; k < min(i, j); k++)
        a[i * n + j] -= a[i * n + k] * a[k * n + j];
      a[i * n + j] /= n;
    }
  }
}

void factor_cholesky(int n, const double *a, double *l) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i; j++) {
      double rest = a[i * n + j];
      for (int k = 0; k < j; k++)
        rest -= l[i * n + k] * l[j * n + k];
      l[i * n + j] = rest / (a[j * n + j] + n);
    }
  }
}

// Row pointers

void rows_product(int n, double *const *a, double *const *b, double *const *c) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      c[i][j] = 0;
      for (int k = 0; k < n; k++)
        c[i][j] += a[i][k] * b[k][j];
    }
  }
}

void rows_column_sums(int n, int m, double *const *rows, double *sums) {
  for (int j = 0; j < m; j++) {
    double sum = 0;
    for (int i = 0; i < n; i++)
      sum += rows[i][j];
    sums[j] = sum;
  }
}

// Stencils over time, and sweeps

void diffuse(int steps, int n, float *u, float *v) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++) {
      for (int j = 1; j < n - 1; j++)
        v[i * n + j] =
            0.25f * (u[(i - 1) * n + j] + u[(i + 1) * n + j] + u[i * n + j - 1] + u[i * n + j + 1]);
    }
    for (int i = 1; i < n - 1; i++) {
      for (int j = 1; j < n - 1; j++)
        u[i * n + j] =
            0.25f * (v[(i - 1) * n + j] + v[(i + 1) * n + j] + v[i * n + j - 1] + v[i * n + j + 1]);
    }
  }
}

void wave(int steps, int n, double *height, double *speed) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      speed[i] += 0.1 * (height[i + 1] - height[i]);
    for (int i = 1; i < n - 1; i++)
      height[i] += 0.1 * (speed[i] - speed[i - 1]);
  }
}

void relax(int steps, int n, const double *source, double *u) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++) {
      for (int j = 1; j < n - 1; j++)
        u[i * n + j] = 0.25 * (u[(i - 1) * n + j] + u[i * n + j - 1] + u[i * n + j + 1] +
                               u[(i + 1) * n + j] - source[i * n + j]);
    }
  }
}

void warp_time(int n, int m, const float *x, const float *y, float *cost) {
  for (int i = 1; i < n; i++) {
    for (int j = 1; j < m; j++) {
      const float up = cost[(i - 1) * m + j], left = cost[i * m + j - 1];
      const float best = up < left ? up : left, diagonal = cost[(i - 1) * m + j - 1];
      cost[i * m + j] = (x[i] - y[j]) * (x[i] - y[j]) + (best < diagonal ? best : diagonal);
    }
  }
}

// Dynamic programming

void shortest_paths(int n, int *distance) {
  for (int k = 0; k < n; k++) {
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < n; j++)
        distance[i * n + j] = min(distance[i * n + j], distance[i * n + k] + distance[k * n + j]);
    }
  }
}

void best_splits(int n, int *score) {
  for (int i = n - 1; i >= 0; i--) {
    for (int j = i + 1; j < n; j++) {
      for (int k = i; k < j; k++)
        score[i * n + j] = min(score[i * n + j], score[i * n + k] + score[(k + 1) * n + j]);
    }
  }
}
