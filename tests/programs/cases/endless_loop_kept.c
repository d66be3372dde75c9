/* A C loop with a constant condition has no results, yet it must not be removed. */
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>
static volatile int one = 1;
static void ring(int signal) {
  _exit(signal != SIGALRM);
}
__attribute__((noinline)) static int hang_if(int condition) {
  if (condition)
    for (;;) {
    }
  return 3;
}
int main(void) {
  struct itimerval soon = {{0, 0}, {0, 30000}};
  signal(SIGALRM, ring);
  setitimer(ITIMER_REAL, &soon, 0);
  hang_if(one);
  return 1;
}
