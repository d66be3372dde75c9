/* Loops with more than one entry. */
#include "check.h"
OPAQUE static int two_doors(int n, int side) {
  int trail = 0;
  if (side)
    goto second;
first:
  trail = trail * 3 + 1;
  if (--n <= 0)
    return trail;
second:
  trail = trail * 3 + 2;
  if (--n > 0)
    goto first;
  return -trail;
}
OPAQUE static int unrolled_sum(const int *v, int n) {
  int total = 0, rounds = (n + 2) / 3;
  switch (n % 3) {
  case 0: do { total += *v++;
    case 2: total += *v++;
    case 1: total += *v++;
    } while (--rounds > 0);
  }
  return total;
}
int main(void) {
  int v[] = {1, 2, 3, 4, 5, 6, 7};
  CHECK(two_doors(3, 0) == 16 && two_doors(3, 1) == -23 && two_doors(2, 1) == 7);
  for (int n = 1; n <= 7; n++)
    CHECK(unrolled_sum(v, n) == n * (n + 1) / 2);
}
