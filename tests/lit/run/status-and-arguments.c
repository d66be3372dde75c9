// RUN: %cc %s > %t.ll
// RUN: (%jlm --run %t.ll -- one "two words" -O2 --run; echo "status $?") | FileCheck %s
// RUN: (%jlm -O3 --run - -- one "two words" -O2 --run < %t.ll; echo "status $?") | FileCheck %s

// CHECK: [one]
// CHECK-NEXT: [two words]
// CHECK-NEXT: [-O2]
// CHECK-NEXT: [--run]
// CHECK-NEXT: status 45

#include <stdio.h>

int main(int argc, char **argv) {
  for (char **argument = argv + 1; *argument; ++argument)
    printf("[%s]\n", *argument);
  return 40 + argc;
}
