// RUN: %cc %s > %t.ll
// RUN: echo untouched > %t.bc
// RUN: (jlm-opt -O2 --load-plugin=%wrong-rules --check-passes %t.ll -o %t.bc -- -7 2>&1; echo "status $?") > %t.log
// RUN: FileCheck %s < %t.log
// RUN: grep untouched %t.bc

// CHECK: error: {{.*}}.ll: the pass simplify on @half changes what the program does
// CHECK-NEXT: the first rewrite that does so is halve in @half; it is change {{[0-9]+}} for --bisect-limit
// CHECK-NEXT: before, it prints "half: -3" in line 2, and exits with status 0
// CHECK-NEXT: after, it prints "half: -4" in line 2, and exits with status 0
// CHECK-NEXT: status 2

// The number is right.
// RUN: limit=$(grep -oP 'change \K[0-9]+' %t.log)
// RUN: jlm-opt -O2 --load-plugin=%wrong-rules --bisect-limit=$limit --run %t.ll -- -7 | grep 'half: -4'
// RUN: jlm-opt -O2 --load-plugin=%wrong-rules --bisect-limit=$((limit - 1)) --run %t.ll -- -7 | grep 'half: -3'

// RUN: jlm-opt -O2 --load-plugin=%wrong-rules --check-passes %t.ll -o %t.bc -- 7 2>&1 | FileCheck %s --check-prefix=FINE
// RUN: jlm-opt -O2 --load-plugin=%wrong-rules %t.ll -o - | cmp - %t.bc
// FINE: no pass changes what the program does, in {{[1-9][0-9]*}} runs

// RUN: not jlm-opt --load-plugin=%wrong-rules --check-rules --only-rules=double,halve 2>&1 | FileCheck %s --check-prefix=RULES
// RULES: double {{ *}}proved at 1-8, 16, 32, 64 bits
// RULES-NEXT: halve {{ *}}WRONG
// RULES: these rules are wrong, or not checked: halve{{$}}

// RUN: not jlm-opt -O2 --load-plugin=%wrong-rules --prove-rewrites %t.ll -o %t.new 2>&1 | FileCheck %s --check-prefix=REWRITES
// RUN: not ls %t.new
// REWRITES: double {{[1-9][0-9]* 0 0$}}
// REWRITES: halve 0 {{[1-9][0-9]* 0$}}
// REWRITES: The rule halve is wrong. In half, (sdiv %{{.*}} 2) became (ashr %{{.*}} 1).
// REWRITES-NEXT: = -1, the original gives 0 and the replacement -1.

#include <stdio.h>
#include <stdlib.h>

static int half(int n) {
  return (n + 0) / 2;
}

int main(int argc, char **argv) {
  const int n = atoi(argv[1]);
  printf("twice: %d\nhalf: %d\n", n + n, half(n));
}
