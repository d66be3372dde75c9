// RUN: %cc -fmath-errno %s | %jlm -O2 - | FileCheck %s
#include <errno.h>
#include <math.h>

// CHECK-LABEL: @other_memory(
// CHECK: ret i64 1
long other_memory(long *p, double x) {
  *p = 1;
  log(x);
  return *p;
}

// CHECK-LABEL: @error_number(
// CHECK: call double @log
// CHECK: load i32
int error_number(double x) {
  errno = 0;
  log(x);
  return errno;
}
