// RUN: %cc --target=x86_64-linux-gnu %s | %jlm -O2 --remarks -o /dev/null 2>&1 | FileCheck %s

// CHECK-DAG: in three_terms: vectorized a loop
double three_terms(const double *x, int n) {
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum = sum - 1 / x[i] - 2 / (x[i] + 1) - 3 / (x[i] + 2);
  return sum;
}

// CHECK-DAG: in strike_out: did not vectorize a loop
void strike_out(char *flags, long prime) {
  for (long k = 2 * prime; k < 8192; k += prime)
    flags[k] = 0;
}

// A row's pitch is not 1, so the vectors go along each row.
// CHECK-DAG: in rows: combined 16 terms in vectors
int rows(const unsigned char *a, const unsigned char *b, long pitch) {
  int sum = 0;
  for (int y = 0; y < 16; y++, a += pitch, b += pitch)
    for (int x = 0; x < 16; x++)
      sum += __builtin_abs(a[x] - b[x]);
  return sum;
}
