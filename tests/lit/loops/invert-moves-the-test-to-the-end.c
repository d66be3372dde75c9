// RUN: %cc %s | %jlm --passes=promote-locals,normalize,invert-loops,normalize | FileCheck %s

// CHECK: [[ENTERS:%.*]] = icmp sgt i32 %n, 0
// CHECK-NEXT: br i1 [[ENTERS]], label %[[LOOP:.*]], label %[[DONE:.*]]
// CHECK: {{^}}[[LOOP]]:
// CHECK-NOT: br
// CHECK: call void @work
// CHECK-NOT: br
// CHECK: br i1 %{{.*}}, label %[[LOOP]], label %[[DONE]]
void work(int);
void f(int n) {
  for (int i = 0; i < n; i++)
    work(i);
}
