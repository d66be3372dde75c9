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

// CHECK-LABEL: @swap_after_work_on_bits
// CHECK: @llvm.bswap.i32
unsigned swap_after_work_on_bits(unsigned n) {
  n = (n >> 1 & 0x55555555) | (n & 0x55555555) << 1;
  n = (n >> 2 & 0x33333333) | (n & 0x33333333) << 2;
  n = (n >> 4 & 0x0f0f0f0f) | (n & 0x0f0f0f0f) << 4;
  return n >> 24 | (n & 0xff0000) >> 8 | (n & 0xff00) << 8 | n << 24;
}
