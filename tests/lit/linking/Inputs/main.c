#include <stdio.h>

int square(int x);

static int helper(void) {
  return 6;
}

int main(void) {
  printf("result %d\n", square(helper()));
}
