// RUN: %cc %s | %jlm -O2 | FileCheck %s

void fail(int) __attribute__((noreturn));
void work(void);

// CHECK-LABEL: @equal
// CHECK: call void @fail
// CHECK-NOT: call void @fail
void equal(int a, int b) {
  if (a)
    fail(1);
  work();
  if (b)
    fail(1);
}

// CHECK-LABEL: @other_argument
// CHECK-COUNT-2: call void @fail
void other_argument(int a, int b) {
  if (a)
    fail(1);
  work();
  if (b)
    fail(2);
}

// CHECK-LABEL: @told_apart
// CHECK-COUNT-2: call void @fail
void told_apart(int a, int b) {
  if (a) {
    __attribute__((nomerge)) fail(1);
  }
  work();
  if (b) {
    __attribute__((nomerge)) fail(1);
  }
}
