// NEON flushes denormal floats, so not even a forced width may put them into vectors.
// RUN: %cc --target=armv7-linux-gnueabihf -mfpu=neon %s > %t.ll
// RUN: %jlm -O2 %t.ll | FileCheck %s
// RUN: %jlm -O2 --force-vector-width=4 %t.ll | FileCheck %s

// CHECK: add nsw <4 x i32>
void add(int *a, const int *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] += b[i];
}

// CHECK-NOT: x float>
void add_floats(float *a, const float *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] += b[i];
}

void add_four(float *restrict a, const float *b) {
  for (int i = 0; i < 4; i++)
    a[i] += b[i];
}
