// REQUIRES: x86_64
// RUN: %cc %s | %jlm -O2 --remarks --run 2>&1 | FileCheck %s
// CHECK: in find: vectorized a loop
// CHECK: found at 32 to 99
#include <stdio.h>
#include <stdlib.h>

volatile long count = 1000;

__attribute__((noinline)) long find(const char *a, long n) {
  for (long i = 0; i < n; i++)
    if (a[i])
      return i;
  return -1;
}

int main(void) {
  for (long at = 32; at < 100; at++) {
    char *a = calloc(at + 1, 1);
    a[at] = 1;
    if (find(a, count) != at)
      return 1;
    free(a);
  }
  puts("found at 32 to 99");
}
