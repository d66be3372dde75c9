// RUN: %cc %s -o %t.ll
// RUN: %jlm -O2 %t.ll | FileCheck %s
// RUN: %jlm -O2 %t.ll | %link -o %t
// RUN: %run %t

// CHECK-LABEL: @fill(
// CHECK: call void @llvm.memset{{.*}}, i8 -1,
__attribute__((noinline)) void fill(int *row, long from, long to) {
  for (long i = from; i < to; ++i)
    row[i] = -1;
}

// CHECK-LABEL: @copy(
// CHECK: call void @llvm.memcpy
__attribute__((noinline)) void copy(int *restrict target, const int *source, long n) {
  for (long i = 0; i < n; ++i)
    target[i] = source[i];
}

int main(void) {
  int first[5] = {1, 2, 3, 4, 5};
  int second[5] = {0};
  fill(first, 1, 3);
  fill(first, 4, 4);
  copy(second, first, 4);
  return __builtin_memcmp(second, (int[]){1, -1, -1, 4, 0}, sizeof second) || first[4] != 5;
}
