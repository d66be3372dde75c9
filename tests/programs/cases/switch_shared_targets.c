/* Cases that share a target, fall through, equal the default, or need all 64 bits. */
#include "check.h"
#include <stdint.h>
OPAQUE static int pick(int64_t x) {
  int r = 0;
  switch (x) {
  case -1:
  case INT64_MIN: r += 1;
  case 0x100000000: r += 10; break;
  case 0:
  case 7:
  default: r += 100;
  case 255: r += 1000; break;
  case 0xffffffff: return -5;
  }
  switch (r) {
  default: r++;
  }
  return r;
}
int main(void) {
  CHECK(pick(-1) == 12 && pick(INT64_MIN) == 12 && pick(0x100000000) == 11);
  CHECK(pick(0) == 1101 && pick(7) == 1101 && pick(8) == 1101);
  CHECK(pick(255) == 1001 && pick(0xffffffff) == -5);
}
