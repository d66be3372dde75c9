// RUN: %cc --target=x86_64-linux-gnu -mavx2 %s | %jlm -O2 | FileCheck %s
struct point {
  float x, y, z;
};

// CHECK-LABEL: @lengths
// CHECK: load <24 x float>
// CHECK-COUNT-3: shufflevector <24 x float>
void lengths(float *a, const struct point *p, int n) {
  for (int i = 0; i < n; i++)
    a[i] = p[i].x * p[i].x + p[i].y * p[i].y + p[i].z * p[i].z;
}

// Fields that are treated alike are not taken apart.
// CHECK-LABEL: @scale
// CHECK-NOT: shufflevector
// CHECK: fmul <8 x float> {{.*}}, <float 2.{{[^,]*}}, float 3.{{[^,]*}}, float 5.{{[^,]*}}, float 2.
// CHECK-NOT: shufflevector
// CHECK: ret
void scale(struct point *p, int n) {
  for (int i = 0; i < n; i++) {
    p[i].x *= 2;
    p[i].y *= 3;
    p[i].z *= 5;
  }
}

// CHECK-LABEL: @step_may_be_one
// CHECK: load <8 x float>
void step_may_be_one(float *a, long step, long n) {
  for (long i = 0; i < n; i++)
    a[i * step] += 1;
}
