// Label addresses work as differences in a table, and as values that pass through other functions.
#include "check.h"

OPAQUE static void *pass_through(void *label) {
  return label;
}

OPAQUE static int run(const unsigned char *code) {
  static const int offsets[] = {&&increment - &&increment, &&twice - &&increment,
                                &&stop - &&increment};
  int value = 0;
  goto *pass_through(&&increment + offsets[*code++]);
increment:
  value++;
  goto *(&&increment + offsets[*code++]);
twice:
  value *= 2;
  goto *(&&increment + offsets[*code++]);
stop:
  return value;
}

int main(void) {
  CHECK(run((const unsigned char[]){0, 1, 0, 1, 1, 2}) == 12);
}
