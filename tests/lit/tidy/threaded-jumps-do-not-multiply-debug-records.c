// RUN: %cc -g %s | %run %binary -O2 -S | FileCheck %s
// CHECK: define {{.*}} @chain(

void g(int);

// clang-format off
#define LEAVE(n) if (x == (n)) goto tests; g(n);
#define TEST(n) y = (n); if (x > 1000 - (n)) { g(100 + (n)); return; }
#define FOUR(n) TEST(n) TEST((n) + 1) TEST((n) + 2) TEST((n) + 3)

// Each of the three jumps passes all twenty tests.
void chain(int x) {
  int y;
  LEAVE(0) LEAVE(1) LEAVE(2)
tests:
  FOUR(0) FOUR(4) FOUR(8) FOUR(12) FOUR(16)
  g(y);
}
