// RUN: %cc %s -o %t.ll
// RUN: %jlm -O2 --disable=unroll-partially %t.ll | FileCheck %s
// RUN: %jlm -O2 %t.ll | %link -o %t && %run %t
#define OPAQUE __attribute__((noinline))

// CHECK-LABEL: @smooth(
// CHECK: phi double
// CHECK: load double
// CHECK-NOT: load double
// CHECK: store double
OPAQUE void smooth(double *a, long n) {
  for (long i = 1; i < n; i++)
    a[i] = a[i - 1] * 0.5 + a[i + 1];
}

// The second store may replace what the first has left.
// CHECK-LABEL: @may_be_replaced(
// CHECK-NOT: phi i32
// CHECK: ret void
OPAQUE void may_be_replaced(int *a, int *b, long n) {
  for (long i = 1; i < n; i++) {
    a[i] = a[i - 1] * 3;
    b[i] = 1;
  }
}

// CHECK-LABEL: @sometimes_replaced(
// CHECK-NOT: phi i32
// CHECK: ret void
OPAQUE void sometimes_replaced(int *a, long n) {
  for (long i = 1; i < n; i++) {
    if (i % 3 == 0)
      a[i - 1] = 7;
    a[i] = a[i - 1] * 2;
  }
}

// CHECK-LABEL: @main(
int main(int argc, char **argv) {
  double numbers[] = {8, 0, 2, 4, 1};
  smooth(numbers, 3 + argc);
  int same[] = {5, 0, 0, 0}, doubled[] = {1, 0, 0, 0};
  may_be_replaced(same, same, 3 + argc);
  sometimes_replaced(doubled, 3 + argc);
  return numbers[3] != 4.5 || same[3] != 1 || doubled[3] != 14;
}
