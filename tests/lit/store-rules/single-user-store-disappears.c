// RUN: %cc %s -o %t.ll
// RUN: %counts %t.ll | grep -w '1 normalizeStoreAllocaSingleUser'
// RUN: %jlm %t.ll | FileCheck %s
// CHECK: define
// CHECK-NEXT: ret void
void ignore(int unused) {}
