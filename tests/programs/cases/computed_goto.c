/* Label addresses in a table, as interpreters use them. */
#include "check.h"
OPAQUE static int run(const unsigned char *code) {
  static void *const table[] = {&&halt, &&increment, &&twice};
  int value = 0;
  goto *table[*code++];
increment:
  value += 1;
  goto *table[*code++];
twice:
  value *= 2;
  goto *table[*code++];
halt:
  return value;
}
int main(void) {
  CHECK(run((const unsigned char[]){1, 2, 2, 1, 2, 0}) == 10);
}
