#include <stdio.h>

__attribute__((noinline)) void trace(int value) {
  printf("trace %d\n", value);
}

__attribute__((noinline)) int common_bits(int a, int b) {
  trace(a);
  trace(b);
  return (a | b) - (a ^ b);
}

int main(void) {
  printf("common bits %d\n", common_bits(12, 10));
}
