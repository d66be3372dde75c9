/* A store before a call that never returns is observable; setjmp returns twice. */
#include "check.h"
#include <setjmp.h>
static jmp_buf recovery;
static int error_code;
OPAQUE static void fail(int *slot, int code) {
  *slot = code;
  error_code = code + 1;
  longjmp(recovery, 1);
}
static int slot;
int main(void) {
  volatile int attempts = 0;
  if (setjmp(recovery))
    CHECK(slot == 10 * attempts && error_code == slot + 1);
  if (++attempts < 4)
    fail(&slot, 10 * attempts);
  CHECK(attempts == 4 && slot == 30);
}
