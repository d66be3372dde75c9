// RUN: %cc --target=x86_64-linux-gnu %s | %jlm -O2 | FileCheck %s

// CHECK-LABEL: @adjacent
// CHECK: fmul <4 x float>
// CHECK-NEXT: store <4 x float>
// CHECK-NEXT: ret
void adjacent(float *restrict a, const float *b, const float *c) {
  a[0] = b[0] * c[0];
  a[1] = c[1] * b[1];
  a[2] = b[2] * c[2];
  a[3] = c[3] * b[3];
}

// CHECK-LABEL: @may_overlap
// CHECK-NOT: x float>
void may_overlap(float *a, const float *b) {
  a[0] = b[0] + 1;
  a[1] = b[1] + 1;
  a[2] = b[2] + 1;
  a[3] = b[3] + 1;
}

void look(void);

// CHECK-LABEL: @seen_in_between
// CHECK-NOT: x double>
void seen_in_between(double *a) {
  a[0] /= 3;
  look();
  a[1] /= 3;
}

// CHECK-LABEL: @sum
// CHECK: @llvm.vector.reduce.add
int sum(const int *a) {
  return a[0] + a[1] + a[2] + a[3] + a[4] + a[5] + a[6] + a[7];
}

// CHECK-LABEL: @strict_sum
// CHECK-NOT: x float>
// CHECK: ret float
float strict_sum(const float *a) {
  return a[0] + a[1] + a[2] + a[3] + a[4] + a[5] + a[6] + a[7];
}
