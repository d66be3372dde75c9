/* Invariant loads and divisions may leave a loop only together with their guard. */
#include "check.h"
#include <limits.h>
static volatile int zero, minus_one = -1;
OPAQUE static int sum(int n, const int *p, int a, int d) {
  int total = 0;
  for (int i = 0; i < n; i++) {
    if (p)
      total += *p;
    if (d != 0 && !(d == -1 && a == INT_MIN))
      total += a / d;
  }
  return total;
}
OPAQUE static int never_entered(int n, const int *p, int d) {
  int total = 0;
  for (int i = 0; i < n; i++)
    total += *p % d;
  return total;
}
int main(void) {
  int five = 5;
  CHECK(sum(zero + 3, 0, 9, zero) == 0);
  CHECK(sum(zero + 3, &five, INT_MIN, minus_one) == 15);
  CHECK(sum(zero + 3, &five, 9, zero + 3) == 24);
  CHECK(never_entered(zero, 0, zero) == 0);
}
