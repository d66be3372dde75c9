// RUN: %cc %s | %jlm --passes=promote-locals,arguments - | FileCheck %s
// CHECK: define internal i32 @power(i32 noundef %exponent)
// CHECK: mul nsw i32 2,
static int power(int base, int exponent) {
  return exponent ? base * power(base, exponent - 1) : 1;
}

int f(int n) {
  return power(2, n);
}
