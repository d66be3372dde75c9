// RUN: %cc %s | %jlm --passes=promote-locals,normalize,unroll | FileCheck %s
void work(unsigned);

// CHECK-LABEL: @tests_after_the_step
// CHECK-NOT: br
// CHECK: @work(i32 noundef 0)
// CHECK-NEXT: @work(i32 noundef 3)
// CHECK-NEXT: @work(i32 noundef 6)
// CHECK-NEXT: ret
void tests_after_the_step(void) {
  unsigned i = 0;
  do
    work(i);
  while ((i += 3) < 8);
}

// CHECK-LABEL: @tests_before_the_step_and_wraps
// CHECK-NOT: br
// CHECK: @work(i32 noundef -1)
// CHECK-NEXT: @work(i32 noundef 0)
// CHECK-NEXT: @work(i32 noundef 1)
// CHECK-NEXT: ret
void tests_before_the_step_and_wraps(void) {
  unsigned i = -1;
  do
    work(i);
  while (i++ != 1);
}
