// RUN: %cc %s | %jlm --passes=promote-locals,normalize,idioms | FileCheck %s

// CHECK-LABEL: @left
// CHECK: @llvm.fshl.i32(i32 %x, i32 %x, i32 5)
unsigned left(unsigned x) {
  return x >> 27 | x << 5;
}

// CHECK-LABEL: @right
// CHECK: @llvm.fshr.i32(i32 %x, i32 %x, i32 %n)
unsigned right(unsigned x, unsigned n) {
  return x >> n | x << (32 - n);
}

// CHECK-LABEL: @swap
// CHECK: @llvm.bswap.i32(i32 %x)
// CHECK-NEXT: ret
unsigned swap(unsigned x) {
  return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24;
}
