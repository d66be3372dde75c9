/* Each program in this folder checks itself: it exits 0 when compiled correctly. */
#include <stdio.h>
#include <stdlib.h>
#define OPAQUE __attribute__((noinline))
#define CHECK(condition)                                                                           \
  ((condition) ? (void)0 : (printf("%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(1)))
