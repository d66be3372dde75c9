// After a second return from setjmp, volatile locals and memory hold what was written last.
#include "check.h"
#include <setjmp.h>

static jmp_buf buffer;
static int attempts;

OPAQUE static void fail_below(int limit) {
  if (attempts < limit)
    longjmp(buffer, attempts);
}

int main(int argc, char **argv) {
  for (volatile int round = 1; round <= 3; round++) {
    const int unchanged = argc * 7 + round;
    volatile int progress = 0;
    attempts = 0;
    if (setjmp(buffer))
      CHECK(progress == attempts * 10);
    progress = ++attempts * 10;
    fail_below(round);
    progress = -1;
    CHECK(attempts == round && unchanged == 7 + round);
  }
}
