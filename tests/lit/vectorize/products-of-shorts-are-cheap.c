// RUN: %cc --target=x86_64-linux-gnu %s | %jlm -O2 | FileCheck %s
// CHECK: mul {{.*}}x i32>

int scaled_dot(const short *a, const short *b, int n) {
  int sum = 0;
  for (int i = 0; i < n; i += 2)
    sum += (a[i] * b[i] + a[i + 1] * b[i + 1]) >> 8;
  return sum;
}
