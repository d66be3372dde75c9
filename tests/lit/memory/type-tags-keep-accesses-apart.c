// RUN: %cc %s | %jlm -O1 - | FileCheck %s
struct Pair {
  int first, second;
};

// CHECK-LABEL: @other_type(
// CHECK: ret i32 1
int other_type(int *p, float *q) {
  *p = 1;
  *q = 2;
  return *p;
}

// CHECK-LABEL: @other_field(
// CHECK: ret i32 1
int other_field(struct Pair *p, struct Pair *q) {
  p->first = 1;
  q->second = 2;
  return p->first;
}

// CHECK-LABEL: @type_of_the_field(
// CHECK: load i32
int type_of_the_field(struct Pair *p, int *q) {
  p->second = 1;
  *q = 2;
  return p->second;
}

// CHECK-LABEL: @character(
// CHECK: load i32
int character(int *p, char *q) {
  *p = 1;
  *q = 2;
  return *p;
}

// CHECK-LABEL: @plainly_the_same_address(
// CHECK: ret i32 1065353216
int plainly_the_same_address(int *p) {
  *p = 1;
  *(float *)p = 1;
  return *p;
}
