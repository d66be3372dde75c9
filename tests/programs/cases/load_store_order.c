/* A load keeps its place among the stores that may touch its location, across iterations too. */
#include "check.h"
static volatile int four = 4;
OPAQUE static int swap_in(int *p, int *q, int value) {
  int old = *p;
  *q = value;
  return old * 100 + *p;
}
OPAQUE static int carried(int *p, int *q, int n) {
  int total = 0;
  for (int i = 0; i < n; i++) {
    total += *p;
    if (i & 1)
      *q += total;
  }
  return total;
}
int main(void) {
  int a = 1, b = 2;
  CHECK(swap_in(&a, &b, 7) == 101);
  CHECK(swap_in(&a, &a, 7) == 107);
  a = 1, b = 0;
  CHECK(carried(&a, &b, four) == 4 && b == 6);
  CHECK(carried(&a, &a, four) == 8 && a == 11);
}
