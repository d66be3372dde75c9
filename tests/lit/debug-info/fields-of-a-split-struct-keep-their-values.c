// RUN: %cc -g %s | %jlm -O2 | FileCheck %s
struct Point {
  int x, y;
};

// CHECK-NOT: alloca
// CHECK: #dbg_value(i32 %a, ![[POINT:[0-9]+]], !DIExpression(DW_OP_LLVM_fragment, 0, 32)
// CHECK: #dbg_value(i32 %b, ![[POINT]], !DIExpression(DW_OP_LLVM_fragment, 32, 32)
// CHECK: ![[POINT]] = !DILocalVariable(name: "point"
int area(int a, int b) {
  struct Point point = {a, b};
  return point.x * point.y;
}
