/* Pointers escape through variadic calls, callbacks and integers. */
#include "check.h"
#include <stdarg.h>
#include <stdint.h>
static int comparisons;
static volatile uintptr_t hidden;
static int ascending(const void *a, const void *b) {
  comparisons++;
  return *(const int *)a - *(const int *)b;
}
OPAQUE static void set_all(int count, ...) {
  va_list list;
  va_start(list, count);
  while (count--)
    *va_arg(list, int *) = 40 + count;
  va_end(list);
}
OPAQUE static void poke(void) {
  *(int *)hidden = 9;
}
int main(void) {
  int a = 0, b = 0, c = 0, v[] = {3, 1, 2};
  set_all(2, &a, &b);
  CHECK(a == 41 && b == 40);
  comparisons = 0;
  qsort(v, 3, sizeof *v, ascending);
  CHECK(comparisons >= 2 && v[0] == 1 && v[2] == 3);
  hidden = (uintptr_t)&c;
  c = 1;
  poke();
  CHECK(c == 9);
}
