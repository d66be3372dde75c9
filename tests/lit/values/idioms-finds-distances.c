// RUN: %cc %s | %jlm -O2 | FileCheck %s

// CHECK-LABEL: @distance
// CHECK: @llvm.abs.i32
int distance(int x, int y) {
  return x > y ? x - y : y - x;
}

// The difference may not fit a signed number.
// CHECK-LABEL: @unsigned_distance
// CHECK-NOT: @llvm.abs
// CHECK: ret
unsigned unsigned_distance(unsigned x, unsigned y) {
  return x > y ? x - y : y - x;
}
