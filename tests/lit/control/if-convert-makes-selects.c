// RUN: %cc %s | %jlm --passes=promote-locals,normalize,if-convert | FileCheck %s

// CHECK-LABEL: @short_arms
// CHECK-DAG: [[TEST:%.*]] = icmp slt i32 %a, %b
// CHECK-DAG: [[SUM:%.*]] = add nsw i32 %a, %b
// CHECK-DAG: [[MASK:%.*]] = xor i32 %a, %b
// CHECK: select i1 [[TEST]], i32 [[SUM]], i32 [[MASK]]
int short_arms(int a, int b) {
  return a < b ? a + b : a ^ b;
}

// CHECK-LABEL: @long_arm
// CHECK: br i1
// CHECK-NOT: select
int long_arm(int a, int b) {
  return a < b ? ((((a * b + a) * b + a) * b + a) * b + a) * b : a;
}
