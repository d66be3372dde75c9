// RUN: clang -O2 -g -Xclang -fexperimental-assignment-tracking=forced -S -emit-llvm %s -o - \
// RUN:   | %jlm -O1 | FileCheck %s
// CHECK: store i32 7, ptr [[ADDRESS:%[0-9a-z]+]], {{.*}} !DIAssignID [[ID:![0-9]+]]
// CHECK-NEXT: #dbg_assign(i32 7, !{{[0-9]+}}, !DIExpression(), [[ID]], ptr [[ADDRESS]],
void use(int *);

void f(void) {
  int tracked = 7;
  use(&tracked);
}
