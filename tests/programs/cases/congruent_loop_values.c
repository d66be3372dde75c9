/* Loop variables that agree at first and part later are not the same value. */
#include "check.h"
OPAQUE static unsigned drift(int n) {
  unsigned a = 0, b = 0, c = 0, d = 0;
  for (int i = 0; i < n; i++) {
    unsigned t = a;
    a = b + 1, b = c + 1, c = d + 1, d = t + 2;
  }
  return a * 1000 + b * 100 + c * 10 + d;
}
OPAQUE static int swapped(int n, int x, int y) {
  do {
    int t = x;
    x = y;
    y = t;
  } while (--n > 0);
  return x * 10 + y;
}
int main(void) {
  CHECK(drift(1) == 1112 && drift(2) == 2233 && drift(3) == 3444);
  CHECK(swapped(1, 1, 2) == 21 && swapped(2, 1, 2) == 12);
}
