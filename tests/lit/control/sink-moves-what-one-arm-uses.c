// RUN: %cc %s | %jlm --passes=promote-locals,normalize,sink | FileCheck %s
void work(int), other(int);

// CHECK-LABEL: @one_arm
// CHECK: br i1
// CHECK: mul
// CHECK-NEXT: xor
// CHECK-NEXT: call void @work
void one_arm(int c, int a, int b) {
  int value = a * b ^ a;
  if (c)
    work(value);
}

// CHECK-LABEL: @both_arms
// CHECK: mul
// CHECK: br i1
void both_arms(int c, int a, int b) {
  int value = a * b;
  if (c)
    work(value);
  else
    other(value);
}

// CHECK-LABEL: @also_afterwards
// CHECK: mul
// CHECK: br i1
int also_afterwards(int c, int a, int b) {
  int value = a * b;
  if (c)
    work(value);
  return value;
}

// CHECK-LABEL: @not_into_a_loop
// CHECK: mul
// CHECK: phi
void not_into_a_loop(int i, int a, int b) {
  int value = a * b;
  do
    work(value);
  while (--i);
}

// CHECK-LABEL: @not_past_a_store
// CHECK: load
// CHECK: store
// CHECK: br i1
void not_past_a_store(int c, int *p, int *q) {
  int value = *p;
  *q = 0;
  if (c)
    work(value);
}
