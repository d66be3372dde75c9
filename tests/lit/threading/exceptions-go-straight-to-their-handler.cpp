// RUN: %cxx %s -o %t.ll
// RUN: %jlm -O0 %t.ll | FileCheck %s
// RUN: %jlm -O1 %t.ll | FileCheck %s
// CHECK: define
// CHECK-NOT: {{phi i32|phi i1|switch|br i1}}
// CHECK: attributes
void work(int);

void attempt() {
  try {
    work(1);
    work(2);
  } catch (...) {
    work(3);
  }
  work(4);
}
