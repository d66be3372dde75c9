// RUN: %cc %s -o %t.ll
// RUN: jlm-opt -O1 %t.ll 2> %t.warnings | FileCheck %s
// RUN: FileCheck %s --check-prefix=MESSAGE -DKIND=warning < %t.warnings
// RUN: rm -f %t.out && %refused jlm-opt --strict %t.ll -o %t.out \
// RUN:   | FileCheck %s --check-prefix=MESSAGE -DKIND=error
// RUN: test ! -e %t.out
// MESSAGE: jlm-opt: [[KIND]]: {{.*}} function jumps cannot go through the graph: it takes the address

// CHECK: callbr
// CHECK: define internal i32 @helper
// CHECK-NEXT: ret i32 %x
static int helper(int x) {
  return x;
}

int jumps(void) {
  asm goto("" : : "r"(&&taken) : : taken);
  return 0;
taken:
  return helper(1);
}
