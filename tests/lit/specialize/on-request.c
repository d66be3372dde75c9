// RUN: %cc -g %s > %t.ll
// RUN: %jlm -O2 %t.ll --specialize=scale:divisor=7,1=-0.0 --specialize=scale:0=-0x10 --specialize=visit:step=@twice > %t.out.ll
// RUN: FileCheck %s < %t.out.ll
// RUN: %link -o %t < %t.out.ll && %run %t | FileCheck %s --check-prefix=OUTPUT
// RUN: %jlm %t.ll --specialize=scale:divisor=7,1=-0.0 --run | FileCheck %s --check-prefix=OUTPUT

// A call that is known to pass the values goes straight to the clone. Any other is tested.
// CHECK-LABEL: define {{.*}} @scale(
// CHECK: icmp eq i32 %{{.*}}, -16
// CHECK-LABEL: define {{.*}} @main(
// CHECK: call {{.*}} @scale.specialized(
// CHECK-LABEL: define internal {{.*}} @scale.specialized(
// CHECK: sdiv i32 %{{.*}}, 7
// CHECK-LABEL: define internal {{.*}} @visit.specialized(
// CHECK-NOT: call
// CHECK: ret

// OUTPUT: -0 -0 0 -0 -6 12 6

// RUN: %refused jlm-opt %t.ll --specialize=scale | FileCheck %s --check-prefix=FORM
// FORM: --specialize=scale: expected FUNCTION:ARG=VALUE
// RUN: %refused jlm-opt %t.ll --specialize=scales:0=1 | FileCheck %s --check-prefix=NAME
// NAME: there is nothing named 'scales'
// RUN: %refused jlm-opt %t.ll --specialize=printf:0=null | FileCheck %s --check-prefix=BODY
// BODY: does not define the function
// RUN: %refused jlm-opt %t.ll --specialize=scale:3=1 | FileCheck %s --check-prefix=POSITION
// POSITION: there is no parameter '3'; the function has 3
// RUN: %refused jlm-opt %t.ll --specialize=scale:0=4294967296 | FileCheck %s --check-prefix=VALUE
// RUN: %refused jlm-opt %t.ll --specialize=scale:0=1.5 | FileCheck %s --check-prefix=VALUE
// VALUE: is no value for a parameter of the type i32

#include <stdio.h>

struct Large {
  long numbers[4];
};

__attribute__((noinline)) double scale(int divisor, double factor, int x) {
  return x / divisor * factor;
}

int twice(int x) {
  return 2 * x;
}

int same(int x) {
  return x;
}

__attribute__((noinline)) int visit(struct Large large, int (*step)(int)) {
  return step(large.numbers[3]);
}

int main(int argc, char **argv) {
  const struct Large large = {{1, 2, 3, 5 + argc}};
  int (*volatile steps[])(int) = {twice, same};
  printf("%g %g %g %g %g %d %d\n", scale(7, -0.0, 99 + argc), scale(6 + argc, -0.0, 100),
         scale(6 + argc, 0.0, 100), scale(7 + argc, -0.0, 100), scale(-15 - argc, 1, 100),
         visit(large, steps[0]), visit(large, steps[1]));
}
