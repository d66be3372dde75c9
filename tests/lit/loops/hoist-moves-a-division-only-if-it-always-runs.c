// RUN: %cc %s | %jlm --passes=promote-locals,normalize,hoist | FileCheck %s
void work(int);

// CHECK-LABEL: @first
// CHECK: sdiv
// CHECK: phi
void first(int a, int b, int i) {
  do
    work(a / b);
  while (--i);
}

// CHECK-LABEL: @behind_a_call
// CHECK: call void @work
// CHECK-NEXT: sdiv
void behind_a_call(int a, int b, int i) {
  do {
    work(i);
    work(a / b);
  } while (--i);
}

// CHECK-LABEL: @in_an_arm
// CHECK: br i1
// CHECK: sdiv
// CHECK-NEXT: call void @work
void in_an_arm(int a, int b, int i) {
  do {
    if (i & 1)
      work(a / b);
  } while (--i);
}

// CHECK-LABEL: @by_minus_one
// CHECK: br i1
// CHECK: srem
// CHECK-NEXT: call void @work
void by_minus_one(int a, int i) {
  do {
    if (i & 1)
      work(a % -1);
  } while (--i);
}
