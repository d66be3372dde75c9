// RUN: %cc %s | %jlm -O2 - | FileCheck %s
// CHECK-LABEL: @f(
// CHECK-NEXT: ret i32 8
static int doubled(int x) {
  return 2 * x;
}

static int apply(int (*function)(int), int x) {
  return function(x);
}

int f(void) {
  return apply(doubled, 4);
}
