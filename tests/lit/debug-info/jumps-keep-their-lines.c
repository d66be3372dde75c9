// A breakpoint on such a line needs an instruction to stop at.
// RUN: clang -O0 -g -S -emit-llvm %s -o - | %jlm -O0 | FileCheck %s
_Bool test(int);

void f(void) {
  while (test(0)) {
    if (test(1))
      continue; // CHECK-DAG: !DILocation(line: [[@LINE]],
    if (test(2))
      break; // CHECK-DAG: !DILocation(line: [[@LINE]],
  }
}
