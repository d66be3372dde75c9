// RUN: %cc %s | %counts --passes=promote-locals,normalize,if-convert,idioms - | FileCheck %s

// CHECK: {{ 0 idioms$}}
int third_value(int a, int b, int c) {
  return a < b ? a : c;
}

int negative_magnitude(int a) {
  return a < 0 ? a : -a;
}

int magnitude_from_five(int a) {
  return a < 5 ? -a : a;
}

// It differs from `minnum` for a NaN.
float least_float(float a, float b) {
  return a < b ? a : b;
}

unsigned shifts_fall_short(unsigned x) {
  return x << 5 | x >> 26;
}

int shift_copies_the_sign(int x) {
  return x << 5 | x >> 27;
}

unsigned one_byte_is_foreign(unsigned x, unsigned y) {
  return x << 24 | (x & 0xff00) << 8 | (y >> 8 & 0xff00) | y >> 24;
}
