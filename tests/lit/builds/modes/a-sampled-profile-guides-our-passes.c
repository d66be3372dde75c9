// RUN: %fresh && printf 'hot:2000000:1000\n 1: 1000\n 2: 1000\n 3: 100000\n 4: 100000\n' > samples
// RUN: jlc -O2 -gline-tables-only -fprofile-sample-use=samples -fprofile-sample-accurate \
// RUN:   -fjlm-remarks -c %s 2>&1 | FileCheck %s --implicit-check-not=vectorized
// CHECK: in hot: vectorized a loop

void hot(int *a, int n) {
  int i = 0;
  while (i < n) {
    a[i] *= 3;
    ++i;
  }
}

void unsampled(int *a, int n) {
  for (int i = 0; i < n; ++i)
    a[i] *= 5;
}
