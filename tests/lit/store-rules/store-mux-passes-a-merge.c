// RUN: %cc %s -o %t.ll
// RUN: %counts %t.ll | grep -E ' [1-9][0-9]* NormalizeStoreMux'
// RUN: %jlm --emit=rvsdg %t.ll | FileCheck %s
// CHECK-NOT: merge
// CHECK: store
// CHECK: merge
// CHECK: call
void use(int *);

void pass_on(int parameter) {
  use(&parameter);
}
