// RUN: %cc %s | %jlm --passes=promote-locals,resolve-calls - | FileCheck %s
#include <stdlib.h>

struct Shape {
  int (*area)(int);
  int (*border)(int);
};
static int square(int side) {
  return side * side;
}
static int around(int side) {
  return 4 * side;
}
static int circle(int radius) {
  return 6 * radius;
}
static struct Shape *shape;

void make(int isRound) {
  shape = malloc(sizeof *shape);
  shape->area = square;
  shape->border = isRound ? circle : around;
}

// CHECK-LABEL: @one(
// CHECK: call i32 @square(
int one(int side) {
  return shape->area(side);
}

// CHECK-LABEL: @two(
// CHECK: call i32 %
int two(int side) {
  return shape->border(side);
}

// CHECK-LABEL: @open(
// CHECK: call i32 %
int (*exported)(int) = square;
int open(int side) {
  return exported(side);
}
