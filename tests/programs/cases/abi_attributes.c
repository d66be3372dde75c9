/* byval copies, sret, sign extension and long double survive, inlined or not. */
#include "check.h"
struct big {
  long v[5];
};
static long spoil(struct big b) {
  b.v[0] = 100;
  return b.v[0] + b.v[4];
}
OPAQUE static struct big shifted(struct big b) {
  struct big r;
  for (int i = 0; i < 5; i++)
    r.v[i] = b.v[(i + 1) % 5];
  return r;
}
OPAQUE static int widen(signed char c, unsigned short s) {
  return c + s;
}
OPAQUE static long double third(long double x) {
  return x / 3;
}
int main(void) {
  struct big b = {{1, 2, 3, 4, 5}};
  CHECK(spoil(b) == 105 && b.v[0] == 1);
  b = shifted(b);
  CHECK(b.v[0] == 2 && b.v[4] == 1);
  CHECK(widen(-3, 65535) == 65532);
  CHECK(third(1) != (double)third(1));
}
