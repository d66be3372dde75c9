// RUN: %cc %s -o %t.ll
// RUN: %jlm -O3 %t.ll | FileCheck %s
// RUN: %jlm -O3 --shuffle=1 %t.ll | %link -O2 -o %t && %run prlimit --stack=4194304 %t
#define SQUARE(n, a, c)                                                                            \
  for (int i = 0; i < n; i++)                                                                      \
    for (int j = 0; j < n; j++) {                                                                  \
      float sum = 0;                                                                               \
      for (int k = 0; k < n; k++)                                                                  \
        sum += a[i * n + k] * a[k * n + j];                                                        \
      c[i * n + j] += sum;                                                                         \
    }

// The array takes room only while the nest runs, and no more than a row needs.
// CHECK-LABEL: define {{.*}}@leaf
// CHECK-NOT: alloca
// CHECK-DAG: call ptr @llvm.stacksave
// CHECK-DAG: call i64 @llvm.umin.i64
// CHECK: alloca float, i64 %
void leaf(int n, const float *a, float *c) {
  SQUARE(n, a, c)
}

// CHECK-LABEL: define {{.*}}@recursive
// CHECK-NOT: alloca
// CHECK: call ptr @llvm.stacksave
// CHECK: alloca float
// CHECK: call void @llvm.stackrestore
void recursive(int depth, int n, const float *a, float *c) {
  if (depth > 0)
    recursive(depth - 1, n, a, c);
  SQUARE(n, a, c)
}

int main(int argc, char **argv) {
  static float a[81] = {3}, c[81];
  recursive(400, 8 + argc, a, c);
  return c[0] != 401 * 9;
}
