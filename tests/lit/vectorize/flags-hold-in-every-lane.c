// RUN: %cc --target=x86_64-linux-gnu -mavx2 %s | %jlm -O2 --force-vector-width=8 | FileCheck %s

// A lane's partial sum may overflow where the whole sum does not.
// CHECK-LABEL: @sum
// CHECK: mul nsw <8 x i32>
// CHECK: add <8 x i32>
int sum(const int *a, int n) {
  int total = 0;
  for (int i = 0; i < n; i++)
    total += a[i] * 3;
  return total;
}

// The first lane's address may be out of bounds when that lane is inactive.
// CHECK-LABEL: @masked
// CHECK-NOT: inbounds
// CHECK: @llvm.masked.store.v8i32.p0(<8 x i32> {{.*}}, ptr align 4
void masked(int *a, int n) {
  for (int i = 0; i < n; i++) {
    if (i >= 3)
      a[i - 3] = i;
  }
}

// CHECK-LABEL: @divides
// CHECK: [[DIVISOR:%.*]] = select <8 x i1> {{.*}}, <8 x i32> splat (i32 1)
// CHECK: sdiv <8 x i32> {{.*}}, [[DIVISOR]]
void divides(int *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = a[i] > 0 ? 1000 / a[i] : 0;
}

// What the elements promise does not hold of a vector.
// CHECK-LABEL: @bools
// CHECK: load <8 x i8>, ptr {{[^,]*}}, align 1, !tbaa {{![0-9]+$}}
void bools(int *a, const _Bool *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] = b[i];
}
