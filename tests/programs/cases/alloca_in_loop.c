/* Inlining into a loop must not grow the stack; a dynamic alloca is a new object each time. */
#include "check.h"
#include <alloca.h>
#include <string.h>
static volatile int rounds = 200000;
OPAQUE static int peek(const char *p, int i) {
  return p[i];
}
static int with_buffer(int i) {
  char buffer[512];
  memset(buffer, i & 1, sizeof buffer);
  return peek(buffer, i & 511);
}
static int with_vla(int n) {
  char buffer[n];
  buffer[n - 1] = 1;
  return peek(buffer, n - 1);
}
int main(void) {
  int total = 0, *cells[3];
  for (int i = 0; i < rounds; i++)
    total += with_buffer(i) + with_vla(256 + (i & 7));
  CHECK(total == 300000);
  for (int i = 0; i < 3; i++)
    *(cells[i] = alloca(sizeof(int))) = i;
  CHECK(*cells[0] == 0 && *cells[1] == 1 && *cells[2] == 2);
}
