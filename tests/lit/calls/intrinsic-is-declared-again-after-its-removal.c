// The module's only memset is gone by the time that the loop becomes one.
// RUN: %cc %s | %jlm -O2 - | FileCheck %s
// CHECK: call void @llvm.memset.p0.i64(
int fill(int *row, long n) {
  int pair[2] = {0};
  for (long i = 0; i < n; ++i)
    row[i] = 0;
  return pair[0];
}
