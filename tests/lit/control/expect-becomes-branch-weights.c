// RUN: %cc %s | %jlm -O1 | FileCheck %s --implicit-check-not='call i64 @llvm.expect'
void work(void);

// CHECK-LABEL: @seldom
// CHECK: icmp sgt i32 %x, 7
// CHECK-NEXT: br i1 {{.*}} !prof [[SELDOM:![0-9]+]]
void seldom(int x) {
  if (__builtin_expect(x > 7, 0))
    work();
}

// CHECK-LABEL: @often
// CHECK: icmp sgt i32 %x, 7
// CHECK-NEXT: br i1 {{.*}} !prof [[OFTEN:![0-9]+]]
void often(int x) {
  if (__builtin_expect(x > 7, 1))
    work();
}

// CHECK-DAG: [[SELDOM]] = {{.*}} i32 1, i32 2000}
// CHECK-DAG: [[OFTEN]] = {{.*}} i32 2000, i32 1}
