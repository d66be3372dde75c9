// RUN: %cc --target=x86_64-linux-gnu %s | %jlm -Os | FileCheck %s
void work(int);

// CHECK-LABEL: @offset
// CHECK: phi i64
// CHECK-NOT: = sext
void offset(const int *a, int n, int k) {
  for (int i = 0; i < n; i++)
    work(a[i + k]);
}

// CHECK-LABEL: @stays_below_its_bound
// CHECK: phi i64
// CHECK-NOT: = zext
void stays_below_its_bound(const int *a, unsigned n) {
  for (unsigned i = 0; i < n; i++)
    work(a[i]);
}

// CHECK-LABEL: @may_step_over_its_bound
// CHECK: phi i32
// CHECK-NEXT: = zext
void may_step_over_its_bound(const int *a, unsigned n) {
  for (unsigned i = 0; i < n; i += 2)
    work(a[i]);
}
