/* A division or load after a call that may not return must stay after it. */
#include "check.h"
static volatile int zero;
static int *volatile nowhere;
OPAQUE static void leave_if(int condition) {
  if (condition)
    exit(0);
}
OPAQUE static int work(int divisor, int *p) {
  leave_if(divisor == 0);
  return 1000 / divisor + *p;
}
int main(void) {
  int seven = 7;
  CHECK(work(zero + 10, &seven) == 107);
  return work(zero, nowhere) + 1;
}
