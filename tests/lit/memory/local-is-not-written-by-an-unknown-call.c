// RUN: %cc %s | %jlm -O2 | FileCheck %s
void unknown(void);
static int *kept;

// CHECK-LABEL: @private_array(
// CHECK: ret i32 5
int private_array(int i, int j) {
  int array[8];
  array[j] = 1;
  array[i] = 5;
  unknown();
  return array[i];
}

void callback(void) {
  ++*kept;
}

// CHECK-LABEL: @reached_from_a_global(
// CHECK: call void @unknown
// CHECK: load i32
int reached_from_a_global(int i) {
  int array[8];
  kept = array;
  array[i] = 5;
  unknown();
  return array[i];
}
