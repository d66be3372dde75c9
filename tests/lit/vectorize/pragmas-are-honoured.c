// RUN: %cc --target=x86_64-linux-gnu %s > %t.ll
// RUN: %jlm -O2 %t.ll | FileCheck %s --implicit-check-not=llvm.loop.vectorize.enable
// RUN: %jlm -Os %t.ll | FileCheck %s
// RUN: %jlm -O2 --force-vector-width=4 %t.ll | FileCheck %s

// CHECK-LABEL: @forbidden
// CHECK-NOT: x i32>
void forbidden(int *a, int n) {
#pragma clang loop vectorize(disable)
  for (int i = 0; i < n; i++)
    a[i]++;
}

// Beside another pragma, these wait in its follow-up.
// CHECK-LABEL: @forbidden_and_distributed
// CHECK-NOT: x i32>
void forbidden_and_distributed(int *a, int *b, int n) {
#pragma clang loop vectorize(disable) distribute(enable)
  for (int i = 0; i < n; i++) {
    a[i + 1] *= a[i];
    b[i]++;
  }
}

// CHECK-LABEL: @shaped_and_unrolled
// CHECK-COUNT-3: store <2 x i32>
void shaped_and_unrolled(int *a, int n) {
#pragma clang loop vectorize_width(2) unroll_count(3)
  for (int i = 0; i < n; i++)
    a[i]++;
}

// CHECK-LABEL: @shaped(
// CHECK-COUNT-4: store <16 x i32>
// CHECK-NOT: store <
void shaped(int *a, int n) {
#pragma clang loop vectorize_width(16) interleave_count(4)
  for (int i = 0; i < n; i++)
    a[i]++;
}

// A pragma overrules the costs, and never the order of a sum.
// CHECK-LABEL: @requested
// CHECK: load <{{.}} x float>
// CHECK-NOT: fadd <
// CHECK: ret float
float requested(const float *a, int n) {
  float sum = 0;
#pragma clang loop vectorize(enable)
  for (int i = 0; i < n; i++)
    sum += a[i];
  return sum;
}

// CHECK-LABEL: @safe
// CHECK-NOT: ptrtoint
// CHECK: load <{{.}} x i32>
void safe(int *a, const int *b, const int *places, int n) {
#pragma clang loop vectorize(assume_safety)
  for (int i = 0; i < n; i++)
    a[places[i]] += b[i];
}

// CHECK-LABEL: @outer
// CHECK: fadd <2 x float>
void outer(float *restrict sums, const float *a, int n, int m) {
#pragma clang loop vectorize_width(2)
  for (int j = 0; j < m; j++) {
    float sum = 0;
    for (int i = 0; i < n; i++)
      sum += a[i * m + j];
    sums[j] = sum;
  }
}
// CHECK: llvm.loop.isvectorized
