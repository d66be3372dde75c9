// RUN: %cc %s | %jlm --passes=promote-locals | FileCheck %s --implicit-check-not='= alloca'
// CHECK: %sum{{.*}} = phi i32
int total(int count) {
  int sum = 0;
  while (count)
    sum += count--;
  return sum;
}
