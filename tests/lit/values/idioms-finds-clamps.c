// RUN: %cc %s | %jlm -O2 | FileCheck %s

// CHECK-LABEL: @to_byte
// CHECK: @llvm.smax.i32(i32 %x, i32 0)
// CHECK-NEXT: @llvm.smin.i32({{.*}}, i32 255)
// CHECK-NEXT: trunc
unsigned char to_byte(int x) {
  return x < 0 ? 0 : x > 255 ? 255 : x;
}

// CHECK-LABEL: @jumps
// CHECK: select
unsigned char jumps(int x) {
  return x > 255 ? 7 : x;
}
