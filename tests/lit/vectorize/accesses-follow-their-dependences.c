// RUN: %cc --target=x86_64-linux-gnu %s | %jlm -O2 --remarks -o /dev/null 2>&1 | FileCheck %s
#define EACH for (int i = 1; i < n; i++)

// CHECK-DAG: in reads_ahead: vectorized a loop
void reads_ahead(float *restrict a, float *restrict b, int n) {
  EACH {
    a[i] *= 2;
    b[i] += a[i + 1];
  }
}

// CHECK-DAG: in reads_behind: kept a stored value for the next iteration
// CHECK-DAG: in reads_behind: vectorized a loop
void reads_behind(float *restrict a, float *restrict b, float *restrict c, int n) {
  EACH {
    a[i] = b[i - 1] + 1;
    b[i] = c[i] * 3;
  }
}

// CHECK-DAG: in reads_a_vector_behind: vectorized a loop: width 4
// CHECK-DAG: in reads_a_vector_behind: kept a stored value for the next iteration
void reads_a_vector_behind(float *restrict a, float *restrict b, int n) {
  EACH a[i + 4] = a[i] + b[i];
}

// CHECK-DAG: in cycle: did not vectorize a loop
void cycle(float *restrict a, float *restrict b, int n) {
  EACH {
    if (b[i - 1] > 0)
      a[i] = b[i - 1];
    if (a[i] > 1)
      b[i] = a[i];
  }
}

// CHECK-DAG: in reverse: vectorized a loop
void reverse(int *a, int n) {
  for (int i = 0, j = n - 1; i < j; i++, j--) {
    int t = a[i];
    a[i] = a[j];
    a[j] = t;
  }
}

// CHECK-DAG: in crosses: did not vectorize a loop: an iteration depends on an earlier one
void crosses(int *a) {
  for (int i = 0; i < 1000; i++)
    a[i] = a[999 - i] + 1;
}

// CHECK-DAG: in wraps_around: peeled the first iteration
// CHECK-DAG: in wraps_around: vectorized a loop
void wraps_around(float *a, const float *b, int n) {
  for (int i = 0, j = n - 1; i < n; j = i++)
    a[i] = b[i] - b[j];
}

// CHECK-DAG: in steps: vectorized a loop
void steps(float *a, int n, int step) {
  for (int i = 0; i < n; i += step)
    a[i] = a[i + step] + 1;
}
