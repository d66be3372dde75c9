// RUN: %cc %s > %t.ll
// RUN: %jlm -O2 -S %t.ll | tee %t.out | FileCheck %s
// RUN: %link -o %t.ours < %t.out && %run %t.ours > %t.ours.txt
// RUN: %link -o %t.plain < %t.ll && %run %t.plain | diff - %t.ours.txt
// RUN: %jlm -Os -S %t.ll | FileCheck %s --check-prefix=SMALL
#include <stdio.h>

enum State { Start, Whole, Point, Fraction, Bad };

// CHECK-LABEL: define {{.*}} @count_numbers(
// CHECK-NOT: switch i32
// SMALL: switch i32
__attribute__((noinline)) int count_numbers(const char *p) {
  enum State state = Start;
  int count = 0;
  for (; *p; p++) {
    const int isDigit = *p >= '0' && *p <= '9';
    if (*p == ' ') {
      count += state == Whole || state == Fraction;
      state = Start;
      continue;
    }
    switch (state) {
    case Start: state = isDigit ? Whole : *p == '.' ? Point : Bad; break;
    case Whole: state = *p == '.' ? Point : isDigit ? Whole : Bad; break;
    case Point: state = isDigit ? Fraction : Bad; break;
    case Fraction: state = isDigit ? Fraction : Bad; break;
    case Bad: break;
    }
  }
  return (count * 8) + (int)state;
}

// Here a loop lies between the choice of a state and its use.
// CHECK-LABEL: define {{.*}} @skip_between(
// SMALL-LABEL: define {{.*}} @skip_between(
void skip_between(void) {
  for (int state = 0;;) {
    switch (state) {
    case 0:
      state = getchar() ? 1 : 2;
      putchar(0);
      while (getchar()) {
      }
      break;
    case 1: state = putchar(1) ? 2 : 3; break;
    case 2: state = putchar(2) ? 3 : 0; break;
    default: return;
    }
  }
}

// CHECK-LABEL: define {{.*}} @main(
int main(void) {
  for (int choice = 0; choice < 4096; choice++) {
    char text[7] = "";
    for (int i = 0; i < 6; i++)
      text[i] = "1. x"[(choice >> (2 * i)) & 3];
    printf("%d\n", count_numbers(text));
  }
  return 0;
}
