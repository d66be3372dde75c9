// Nests for --raise-blas. Each has the same parameters, so that one driver can run them all.
#include <stddef.h>

typedef REAL T;

typedef void Nest(int m, int n, int p, int ld, T alpha, T beta, const T *a, const T *b, T *c);
void try(const char *name, Nest *nest);

#define NEST(name)                                                                                 \
  Nest name;                                                                                       \
  __attribute__((constructor)) static void try_##name(void) {                                      \
    try(#name, name);                                                                              \
  }                                                                                                \
  void name(int m, int n, int p, int ld, T alpha, T beta, const T *a, const T *b, T *c)
#define FOR(i, count) for (int i = 0; i < (count); i++)
#define I FOR(i, m)
#define J FOR(j, n)
#define K FOR(k, p)
#define A a[i * ld + k]
#define B b[k * (ld + 1) + j]
#define C c[i * (ld + 2) + j]
#define AT a[k * ld + i]
#define BT b[j * (ld + 1) + k]
#define CT c[j * (ld + 2) + i]

// clang-format off
NEST(gemm_ijk) { I J K C += A * B; }
NEST(gemm_ikj) { I K J C += A * B; }
NEST(gemm_jik) { J I K C += AT * B; }
NEST(gemm_jki) { J K I CT += A * BT; }
NEST(gemm_kij) { K I J C -= B * AT; }
NEST(gemm_kji) { K J I CT += alpha * AT * BT; }
NEST(gemm_sum) { I J { T s = 0; K s += A * B; C = s; } }
NEST(gemm_sum_scaled) { I J { T s = 0; K s += A * BT; C = alpha * s + beta * C; } }
NEST(gemm_sum_halved) { I J { T s = C; K s -= A * B; C = s / 2; } }
NEST(gemm_cleared) { I J { C = 0; K C += A * B; } }
NEST(gemm_rows_scaled) { I { J C *= beta; K J C += alpha * A * B; } }
NEST(gemm_scaled_after) { I J { K C += A * B; C *= alpha; } }
NEST(gemm_times_zero) { I J { T s = 0; K s += A * B; C = s + 0 * C; } }
NEST(gemm_hoisted) { I K { T t = alpha * A; J C += t * B; } }
NEST(gemm_bias) { I J { T s = b[j]; K s += A * B; C = s; } }
NEST(gemm_partial_sums) { I J { T s = 0; K { s += A * B; C = s; } } }
NEST(gemm_gram) { I J K C += A * a[j * ld + k]; }
NEST(gemm_batch) { FOR(r, m / 16 + 1) I J K C += A * b[k * ld + j + r]; }
NEST(gemm_backwards) {
  for (int i = m - 1; i >= 0; i--) J for (int k = p - 1; k >= 0; k--) C += A * B;
}
NEST(gemm_pointers) {
  for (size_t i = 0; i < (size_t)m; i++)
    for (size_t j = 0; j < (size_t)n; j++) {
      T s = 0;
      for (const T *x = a + i * ld, *end = x + p, *y = b + j; x != end; y += ld) s += *x++ * *y;
      *c++ = s;
    }
}
NEST(gemv_rows) { I { T s = 0; K s += A * b[k]; c[i] = s; } }
NEST(gemv_columns) { K I c[i] += AT * (alpha * b[k]); }
NEST(gemv_strided) { I { c[2 * i] *= beta; K c[2 * i] += A * b[3 * (p - k)]; } }
NEST(dot_sum) { T s = beta; FOR(k, m * n) s += a[k] * b[k]; *c = s; }
NEST(dot_cell) { FOR(k, m * n) *c -= alpha * a[2 * k] * b[m * n - k]; }
NEST(dot_counter) { T s = 0; int k = 0; for (; k < m * n; k++) s += a[k] * a[k]; c[k] = s; }

NEST(none_lower) { I for (int j = 0; j <= i; j++) K C += A * B; }
NEST(none_strictly_lower) { I J for (int k = 0; k < i; k++) C += A * B; }
NEST(none_upper) { I for (int k = i; k < p; k++) c[i] += A * b[k]; }
NEST(none_in_place) { I J K C += c[i * (ld + 2) + k] * B; }
NEST(none_conditional) { I K J if (A != 0) C += A * B; }
NEST(none_three_factors) { I K c[i] += A * b[k] * b[i]; }
NEST(none_by_zero) { I J K C += 0 * A * B; }
NEST(none_scaled_inside) { I J K C = beta * C + A * B; }
NEST(none_clamped) { I J { T s = 0; K s += A * B; C = s > 0 ? s : 0; } }
NEST(none_convolution) { I K c[i] += a[i + k] * b[2 * k]; }
NEST(none_small) { FOR(k, 40) *c += a[k] * b[k]; }
// clang-format on
