// RUN: %cc %s | %jlm --passes=promote-locals,normalize,common-nodes,hoist-common | FileCheck %s

// CHECK-NOT: sdiv
// CHECK: call void @may_exit
// CHECK-NEXT: sdiv
void may_exit(int), work(int);
int f(int c, int a, int b) {
  if (c) {
    may_exit(b);
    return a / b;
  }
  work(a / b);
  return 0;
}
