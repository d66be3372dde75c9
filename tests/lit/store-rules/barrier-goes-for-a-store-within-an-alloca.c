// RUN: %cc %s -o %t.ll
// RUN: %counts %t.ll | grep -w '1 NormalizeIOBarrierAllocaAddress'
// RUN: %jlm --emit=rvsdg %t.ll | FileCheck %s --implicit-check-not=iobarrier
// CHECK: store
void use(int *);

void fill(void) {
  int numbers[4];
  numbers[3] = 1;
  use(numbers);
}
