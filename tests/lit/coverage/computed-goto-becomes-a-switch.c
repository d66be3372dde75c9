// RUN: %cc %s | %jlm -O1 | FileCheck %s --implicit-check-not=blockaddress
// CHECK: switch i64
int choose(int index) {
  static void *const labels[] = {&&first, &&second};
  goto *labels[index];
first:
  return 10;
second:
  return 20;
}
