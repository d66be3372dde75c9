// RUN: %cc %s > %t.ll
// RUN: %jlm -O3 --remarks %t.ll -o %t.bc 2>&1 | grep 'into itself' | uniq | FileCheck %s
// RUN: %link -o %t < %t.bc && %run %t
// RUN: %jlm -Os --insert-after=inline#first:inline-recursion --remarks %t.ll -o %t.bc 2>&1 | not grep 'into itself'

// CHECK: inlined fibonacci into itself
// CHECK-NOT: inlined
int fibonacci(int n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

__attribute__((noinline)) void fill(int *numbers, int n) {
  numbers[n & 31] = n;
}

// Each level's array would take room in the frames of the others.
int with_an_array(int n) {
  int numbers[32];
  fill(numbers, n);
  return n == 0 ? 0 : with_an_array(n - 1) - numbers[n & 31];
}

int main(void) {
  const volatile int n = 20;
  return fibonacci(n) != 6765 || with_an_array(n) != -210;
}
