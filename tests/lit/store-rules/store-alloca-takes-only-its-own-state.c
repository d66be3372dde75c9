// RUN: %cc %s -o %t.ll
// RUN: %counts %t.ll | grep -w '1 NormalizeStoreAlloca'
// RUN: %jlm --emit=rvsdg %t.ll | FileCheck %s
// CHECK: [[ADDRESS:%parameter.addr[.0-9]*]]: ptr, [[STATE:%[0-9]+]]: mem = alloca
// CHECK: store align 4 [[ADDRESS]], %parameter{{[.0-9]*}}, [[STATE]]{{( |$)}}
void use(int *);

void pass_on(int parameter) {
  use(&parameter);
}
