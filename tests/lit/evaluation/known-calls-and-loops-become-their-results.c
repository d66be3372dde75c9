// RUN: %cc %s | %jlm -O2 | FileCheck %s
// RUN: %cc -g %s | %jlm -O2 --remarks -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: %cc %s | %jlm -O1 | FileCheck %s --check-prefix=O1

#include <stdarg.h>
#include <string.h>

int fib(int n) {
  return n < 2 ? n : fib(n - 1) + fib(n - 2);
}

// CHECK-LABEL: @recursion(
// CHECK-NEXT: ret i32 6765
// O1: call i32 @fib(i32 noundef 20)
// REMARK: .c:[[@LINE+2]]:10: remark: in recursion: computed the call to @fib at compile time
int recursion(void) {
  return fib(20);
}

// CHECK-LABEL: @collatz(
// CHECK-NEXT: ret i32 111
int collatz(void) {
  int steps = 0;
  for (unsigned long n = 27; n != 1; ++steps)
    n = n % 2 ? 3 * n + 1 : n / 2;
  return steps;
}

// CHECK-LABEL: @chain(
// CHECK-NEXT: add nsw i32 %x, 10946
int chain(int x) {
  return x + fib(fib(8));
}

__attribute__((noinline)) int count_primes(int limit) {
  char composite[limit];
  memset(composite, 0, limit);
  int count = 0;
  for (int i = 2; i < limit; ++i) {
    count += !composite[i];
    for (int k = 2 * i; !composite[i] && k < limit; k += i)
      composite[k] = 1;
  }
  return count;
}

// CHECK-LABEL: @own_stack(
// CHECK-NEXT: ret i32 168
int own_stack(void) {
  return count_primes(1000);
}

struct Span {
  const char *start;
  long length;
};

__attribute__((noinline)) struct Span last_word(const char *text) {
  const char *end = text + strlen(text), *start = end;
  while (start > text && start[-1] != ' ')
    --start;
  return (struct Span){start, end - start};
}

// CHECK-LABEL: @address(
// CHECK-NOT: call
// CHECK: ret ptr getelementptr (i8, ptr @.str, i64 10)
const char *address(void) {
  const struct Span word = last_word("the last word");
  return word.start + word.length - 3;
}

double mean(int count, ...) {
  va_list list;
  va_start(list, count);
  double sum = 0;
  for (int i = 0; i < count; ++i)
    sum += va_arg(list, double);
  return sum / count;
}

// CHECK-LABEL: @floats(
// CHECK-NEXT: ret double 2.5
double floats(void) {
  return mean(2, 1.0, 4.0);
}
