// RUN: %cc %s -o %t.ll
// RUN: %jlm --passes=promote-locals,normalize,hoist,promote-cells %t.ll | FileCheck %s
int total;
void outside(void);

// CHECK-LABEL: @written_through_a_pointer(
// CHECK-NOT: load
// CHECK: phi
// CHECK: load i32, ptr @total
void written_through_a_pointer(int *p, int n) {
  do {
    total += n;
    *p = 0;
  } while (--n);
}

// CHECK-LABEL: @written_by_a_call(
// CHECK-NOT: load
// CHECK: phi
// CHECK: load i32, ptr @total
void written_by_a_call(int n) {
  do {
    total += n;
    outside();
  } while (--n);
}

// CHECK-LABEL: @written_in_part(
// CHECK-NOT: load
// CHECK: phi
// CHECK: load i32, ptr @total
void written_in_part(int n) {
  do {
    total += n;
    ((char *)&total)[1] = 0;
  } while (--n);
}

// CHECK-LABEL: @may_be_null(
// CHECK-NOT: load
// CHECK: phi
// CHECK: load i32, ptr %p
void may_be_null(int *p, int n) {
  do {
    if (n & 1)
      *p += n;
  } while (--n);
}
