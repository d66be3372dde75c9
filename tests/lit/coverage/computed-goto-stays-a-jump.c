// RUN: %cc %s | %jlm -O2 | FileCheck %s --implicit-check-not=jlm.labels
// CHECK: [ptr blockaddress(@choose, %{{.*}}), ptr blockaddress(@choose, %{{.*}})]
// CHECK: indirectbr ptr
int choose(int index) {
  static void *const labels[] = {&&first, &&second};
  goto *labels[index];
first:
  return 10;
second:
  return 20;
}
