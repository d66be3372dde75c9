// RUN: %cc %s | %jlm --passes=split-allocas,normalize - | FileCheck %s --implicit-check-not='= alloca'
struct Triple {
  int a, b, c;
};

// CHECK-LABEL: @copied(
// CHECK-NEXT: ret i32 %x
int copied(int x) {
  struct Triple first = {1, x, 3};
  struct Triple second = first;
  return second.b;
}

// CHECK-LABEL: @filled(
// CHECK-NEXT: ret i32 16843009
int filled(void) {
  struct Triple triple;
  __builtin_memset(&triple, 1, sizeof triple);
  return triple.c;
}
