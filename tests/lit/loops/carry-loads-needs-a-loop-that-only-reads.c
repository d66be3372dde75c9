// RUN: %cc %s | %jlm -O2 --disable=vectorize,unroll-partially | FileCheck %s

// One load is before the loop, and one in it.
// CHECK-LABEL: @reads
// CHECK: load
// CHECK: phi
// CHECK: load
// CHECK-NOT: load
int reads(const float *a, int n) {
  int best = 0;
  for (int i = 1; i < n; i++)
    best = a[i] < a[best] ? i : best;
  return best;
}

// CHECK-LABEL: @writes
// CHECK-NOT: load
// CHECK: phi
// CHECK-COUNT-2: load
int writes(const float *a, float *b, int n) {
  int best = 0;
  for (int i = 1; i < n; i++) {
    best = a[i] < a[best] ? i : best;
    b[i] = i;
  }
  return best;
}
