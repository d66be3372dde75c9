// RUN: %cc %s | %jlm -O1 | FileCheck %s

// CHECK-LABEL: @mask_keeps_all
// CHECK-NOT: and
// CHECK: ret
unsigned mask_keeps_all(unsigned x) {
  return x >> 24 & 0xff;
}

// CHECK-LABEL: @mask_takes_one_bit
// CHECK: and i32
unsigned mask_takes_one_bit(unsigned x) {
  return x >> 23 & 0xff;
}

// CHECK-LABEL: @dividend_is_not_negative
// CHECK: lshr i32 %{{.*}}, 2
int dividend_is_not_negative(int x) {
  return (x & 0xffff) / 4;
}

// CHECK-LABEL: @dividend_may_be_negative
// CHECK: sdiv i32 %x, 4
int dividend_may_be_negative(int x) {
  return x / 4;
}
