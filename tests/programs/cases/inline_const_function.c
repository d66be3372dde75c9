// A call that promises to touch no memory may still have locals, which inlining must keep in order
// and release.
#include "check.h"
#define INLINE_CONST static inline __attribute__((always_inline, const))

INLINE_CONST int from_fixed_array(int n) {
  int multiples[4];
  for (int i = 0; i < 4; i++)
    multiples[i] = i * n;
  return multiples[n & 3];
}

INLINE_CONST int from_variable_array(int n) {
  int numbers[n];
  for (int i = 0; i < 4; i++)
    numbers[i] = i;
  return numbers[n & 3];
}

int main(int argc, char **argv) {
  int sum = 0;
  for (int i = 0; i < 4; i++)
    sum += from_fixed_array(i * argc) + from_fixed_array(i + argc);
  CHECK(sum == 28);

  sum = 0;
  for (int i = 0; i < 100000; i++)
    sum += from_variable_array(1000 * argc + (i & 3));
  CHECK(sum == 150000);
}
