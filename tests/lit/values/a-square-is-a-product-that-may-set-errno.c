// RUN: %cc %s -o %t.ll
// RUN: %jlm -O2 %t.ll | FileCheck %s
// RUN: %jlm -O2 %t.ll | %link -o %t && %run %t
// RUN: %cc -fno-math-errno %s | %jlm -O2 | FileCheck %s --check-prefix=NO-ERRNO
#include <errno.h>
#include <math.h>

// CHECK-LABEL: @square(
// CHECK: fmul double %x, %x
// CHECK: br i1
// CHECK: call double @pow(
// NO-ERRNO-LABEL: @square(
// NO-ERRNO: fmul double %x, %x
// NO-ERRNO-NEXT: ret
__attribute__((noinline)) double square(double x) {
  return pow(x, 2);
}

// CHECK-LABEL: @cube(
// CHECK-NOT: fmul
// CHECK: ret
double cube(double x) {
  return pow(x, 3);
}

static int fails(double x) {
  errno = 0;
  volatile double result = square(x);
  return errno == ERANGE;
}

int main(int argc, char **argv) {
  return square(-3 * argc) != 9 || fails(argc - 1) || fails(argc * INFINITY) ||
         !fails(argc * 1e200) || !fails(argc * 1e-200);
}
