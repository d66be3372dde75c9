// RUN: %cc %s | %jlm --passes=promote-locals,normalize,if-convert,idioms | FileCheck %s

// CHECK-LABEL: @least
// CHECK: @llvm.smin.i32
int least(int a, int b) {
  return a < b ? a : b;
}

// CHECK-LABEL: @least_unsigned
// CHECK: @llvm.umin.i32
unsigned least_unsigned(unsigned a, unsigned b) {
  return a >= b ? b : a;
}

// CHECK-LABEL: @greatest
// CHECK: @llvm.smax.i32
int greatest(int a, int b) {
  return a <= b ? b : a;
}

// CHECK-LABEL: @magnitude
// CHECK: @llvm.abs.i32(i32 %a, i1 false)
unsigned magnitude(unsigned a) {
  return (int)a < 0 ? -a : a;
}
