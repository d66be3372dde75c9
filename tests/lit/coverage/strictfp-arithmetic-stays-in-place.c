// RUN: %cc %s | %jlm -O1 --shuffle=1 | FileCheck %s
// CHECK: call double @llvm.experimental.constrained.fdiv
// CHECK: call void @change_rounding
// CHECK: call double @llvm.experimental.constrained.fdiv
#pragma STDC FENV_ACCESS ON
void change_rounding(void);

double third(void) {
  double one = 1, only_for_its_flags = one / 3;
  change_rounding();
  return one / 3;
}
