// RUN: %cc %s | %jlm --passes=promote-locals,normalize,invert-loops | FileCheck %s

// CHECK: call i32 @more
// CHECK-NOT: call i32 @more
int more(void);
void work(void);
void f(void) {
  while (more())
    work();
}
