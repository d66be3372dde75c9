#include "square.h"

static int times(int x, int y) {
  return x * y;
}

int square(int x) {
  return times(x, x);
}
