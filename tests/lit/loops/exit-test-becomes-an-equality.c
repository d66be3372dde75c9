// RUN: %cc %s | %jlm -O2 --disable=unroll-partially | FileCheck %s
void use(long);

// CHECK-LABEL: @by_one(
// CHECK: call void @use
// CHECK: icmp ne i64 %{{.*}}, %n
void by_one(long n) {
  for (long i = 0; i < n; i++)
    use(i);
}

// CHECK-LABEL: @by_three(
// CHECK: call void @use
// CHECK: icmp slt i64 %{{.*}}, %n
void by_three(long n) {
  for (long i = 0; i < n; i += 3)
    use(i);
}
