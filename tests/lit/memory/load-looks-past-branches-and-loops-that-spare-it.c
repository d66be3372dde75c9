// RUN: %cc %s | %jlm -O1 - | FileCheck %s
int a, b, row[8];

// CHECK-LABEL: @spared(
// CHECK: ret i32 1
int spared(int n) {
  a = 1;
  if (n & 1)
    b = 2;
  for (int i = 0; i < n; ++i)
    row[i] = i;
  return a;
}

// CHECK-LABEL: @written_in_one_arm(
// CHECK-NOT: ret i32 {{[12]}}
// CHECK: ret i32 %
int written_in_one_arm(int n) {
  a = 1;
  if (n)
    a = 2;
  return a;
}

// CHECK-LABEL: @written_by_an_earlier_iteration(
// CHECK: load i32, ptr %p
int written_by_an_earlier_iteration(int *p, int *q, int n) {
  int sum = 0;
  *p = 1;
  do {
    sum += *p;
    *q = sum;
  } while (--n);
  return sum;
}
