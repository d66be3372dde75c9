// RUN: %cc %s -o %t.ll
// RUN: %jlm --passes=promote-locals,points-to,normalize %t.ll | FileCheck %s
// RUN: %jlm --passes=promote-locals,normalize %t.ll | FileCheck %s --check-prefix=WITHOUT
// WITHOUT-NOT: ret i32 1
static int counter, other;
void outside(void);

// CHECK-LABEL: @past_a_store(
// CHECK: ret i32 1
int past_a_store(int *unknown) {
  counter = 1;
  *unknown = 2;
  return counter;
}

static void set(int *p) {
  *p = 2;
}

// CHECK-LABEL: @past_a_known_call(
// CHECK: ret i32 1
int past_a_known_call(void) {
  counter = 1;
  set(&other);
  return counter;
}
