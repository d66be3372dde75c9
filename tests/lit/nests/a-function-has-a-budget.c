// RUN: %cc %s | %jlm -O3 --disable=vectorize --remarks -o /dev/null 2>&1 | FileCheck %s
#define FOR(i) for (int i = 0; i < n; i++)
#define TWICE(x) x x
void pause(void);

// CHECK: in many: made a loop the innermost
// CHECK: in many: did not reorder a nest: others have used up the budget
// CHECK-NOT: in many: made a loop the innermost
// CHECK: in many: distributed a loop
void many(int n, float *a, float *b, float *c) {
  TWICE(TWICE(
      TWICE(TWICE(FOR(i) FOR(j) FOR(k) c[i * n + j] += a[i * n + k] * b[k * n + j]; pause();))))
#pragma clang loop distribute(enable)
  FOR(i) {
    a[i + 1] *= a[i];
    b[i] += 1;
  }
}
