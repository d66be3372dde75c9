/* Several exits, several latches, and values that differ by exit. */
#include "check.h"
OPAQUE static int search(const int *v, int n, int wanted) {
  int skipped = 0, i, j = -1;
  for (i = 0; i < n; i++) {
    if (v[i] < 0) {
      skipped++;
      continue;
    }
    for (j = i; j < n; j++) {
      if (v[j] == 99)
        return -100 - j;
      if (v[j] == 0)
        break;
      if (v[i] + v[j] == wanted)
        goto found;
    }
    if (skipped > 1)
      break;
  }
  return -(10 * i + skipped);
found:
  return 100 * i + 10 * j + skipped;
}
int main(void) {
  int a[] = {-1, 3, 5, 0, 8}, b[] = {1, 2, 99}, c[] = {-1, -2, 4, 6};
  CHECK(search(a, 5, 8) == 121);
  CHECK(search(a, 5, 16) == 441);
  CHECK(search(a, 5, 1) == -51);
  CHECK(search(a, 0, 1) == 0);
  CHECK(search(b, 3, 50) == -102);
  CHECK(search(c, 4, 12) == -22);
}
