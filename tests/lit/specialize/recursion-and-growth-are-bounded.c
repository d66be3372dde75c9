// RUN: %cc %s | %jlm -O3 --remarks 2>%t.remarks > %t.ll
// RUN: FileCheck %s < %t.remarks
// RUN: test $(grep -c '^define .*@deeper.specialized' %t.ll) -le 2
// RUN: test $(grep -c '^define .*@scale.specialized' %t.ll) -le 15
// RUN: %cc -Os %s | %jlm -Os | not grep specialized

// The first clone knows both constants, and the second only the one that stays.
// CHECK-DAG: in start: specialized deeper on bytes 0..3 of argument 2: the constant 3; bytes 0..3 of argument 3: the constant 1000 [
// CHECK-DAG: in deeper.specialized: specialized deeper on bytes 0..3 of argument 3: the constant 1000 [
// CHECK-DAG: in deeper.specialized.2: specialized deeper on bytes 0..3 of argument 3: the constant 1000 [
void deeper(int *numbers, int count, int divisor, int modulus) {
  for (int i = 0; i < count; ++i)
    numbers[i] = numbers[i] / divisor % modulus;
  if (count > 1) {
    deeper(numbers, count / 2, divisor + 1, modulus);
    numbers[0] += numbers[1];
  }
}

void start(int *numbers, int count) {
  deeper(numbers, count, 3, 1000);
}

#define TEN(line) line line line line line line line line line line

__attribute__((noinline)) void scale(int *numbers, int count, int divisor) {
  for (int i = 0; i < count; ++i) {
    TEN(TEN(numbers[i] += numbers[i] / divisor;))
  }
}

// CHECK-DAG: in many: did not specialize scale: the budget for growth is spent
void many(int *numbers, int count) {
#define FOUR(n)                                                                                    \
  scale(numbers, count, n), scale(numbers, count, n + 1), scale(numbers, count, n + 2),            \
      scale(numbers, count, n + 3)
  FOUR(3), FOUR(7), FOUR(11), FOUR(15), FOUR(19);
}

// No loop repeats the division.
// RUN: not grep once.specialized %t.ll
__attribute__((noinline)) int once(int x, int divisor) {
  return x / divisor;
}

int use_once(int x) {
  return once(x, 7);
}
