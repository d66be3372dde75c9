// RUN: %cc %s | %jlm -O2 - | FileCheck %s

// CHECK-LABEL: @only_read(
// CHECK-NOT: alloca
int only_read(int month) {
  int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  return days[month];
}

// CHECK-LABEL: @written(
// CHECK: alloca
int written(int month, int is_leap) {
  int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  days[1] += is_leap;
  return days[month];
}
