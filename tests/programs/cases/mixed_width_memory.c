/* A narrower store does not kill a wider one; forwarding respects width and type. */
#include "check.h"
#include <stdint.h>
#include <string.h>
union word {
  uint64_t all;
  uint32_t half[2];
  uint8_t byte[8];
  double real;
};
OPAQUE static uint64_t patch(uint64_t x, uint8_t low) {
  union word w;
  w.all = x;
  w.byte[0] = low;
  return w.all;
}
OPAQUE static uint32_t high_half(double x) {
  union word w;
  w.real = x;
  return w.half[1];
}
OPAQUE static void twice(void *p) {
  uint32_t wide = 0x11223344;
  memcpy(p, &wide, 4);
  *(uint8_t *)p = 0x55;
}
int main(void) {
  uint32_t out;
  twice(&out);
  CHECK(out == 0x11223355);
  CHECK(patch(0x0102030405060708, 0xff) == 0x01020304050607ff);
  CHECK(high_half(1.0) == 0x3ff00000);
}
