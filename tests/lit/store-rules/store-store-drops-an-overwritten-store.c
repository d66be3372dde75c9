// RUN: %cc %s -o %t.ll
// RUN: %counts -O1 %t.ll | grep -w '1 NormalizeStoreStore'
// RUN: %jlm -O1 %t.ll | FileCheck %s --implicit-check-not='store i'
// CHECK: store i32 2
void set(int *p) {
  *p = 1;
  *p = 2;
}
