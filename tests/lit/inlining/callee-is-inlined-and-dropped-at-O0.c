// RUN: %cc %s | %jlm -O0 | FileCheck %s --implicit-check-not=@triple
// CHECK: mul nsw i32
static inline __attribute__((always_inline)) int triple(int x) {
  return x * 3;
}

int caller(int x) {
  return triple(x);
}
