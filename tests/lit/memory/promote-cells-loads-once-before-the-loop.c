// RUN: %cc %s | %jlm --passes=promote-locals,promote-cells - | FileCheck %s
// CHECK: load i32, ptr @total
// CHECK: phi i32
// CHECK-NOT: load i32, ptr @total
// CHECK: store i32 {{.*}}, ptr @total
int total;

void add_odd(int n) {
  do {
    if (n & 1)
      total += n;
  } while (--n);
}
