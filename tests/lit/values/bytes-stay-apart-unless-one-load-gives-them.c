// RUN: %cc %s | %counts --passes=promote-locals,normalize,idioms - | FileCheck %s

// CHECK: {{ 0 idioms$}}
unsigned gap(const unsigned char *p) {
  return p[0] | p[2] << 8;
}

unsigned two_objects(const unsigned char *p, const unsigned char *q) {
  return p[0] | q[1] << 8;
}

unsigned store_in_between(const unsigned char *p, unsigned char *q) {
  unsigned low = p[0];
  *q = 0;
  return low | p[1] << 8;
}

unsigned sign_spreads(const signed char *p) {
  return p[0] | p[1] << 8;
}

unsigned is_volatile(const volatile unsigned char *p) {
  return p[0] | p[1] << 8;
}

unsigned is_atomic(const unsigned char *p) {
  return __atomic_load_n(p, __ATOMIC_RELAXED) | __atomic_load_n(p + 1, __ATOMIC_RELAXED) << 8;
}
