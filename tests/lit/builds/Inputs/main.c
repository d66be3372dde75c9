#include "square.h"
#include <stdio.h>

static int sum_of_squares(int count) {
  int sum = 0;
  for (int i = 1; i <= count; i++)
    sum += square(i);
  return sum;
}

int main(int argc, char **argv) {
  printf("sum %d\n", sum_of_squares(argc + 3));
}
