// RUN: %cc %s | %jlm --passes=promote-locals,inline - | FileCheck %s
void step(void);
#define FIVE_STEPS step(), step(), step(), step(), step()

int maybe_long(int is_long) {
  if (is_long)
    FIVE_STEPS, FIVE_STEPS, FIVE_STEPS, FIVE_STEPS, FIVE_STEPS, FIVE_STEPS;
  return 1;
}

// CHECK-LABEL: @short_way(
// CHECK-NOT: @maybe_long
int short_way(void) {
  return maybe_long(0);
}

// CHECK-LABEL: @long_way(
// CHECK: call i32 @maybe_long
int long_way(void) {
  return maybe_long(1);
}

// CHECK-LABEL: @either_way(
// CHECK: call i32 @maybe_long
int either_way(int is_long) {
  return maybe_long(is_long);
}
