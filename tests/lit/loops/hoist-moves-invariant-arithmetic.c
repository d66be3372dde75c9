// RUN: %cc %s | %jlm --passes=promote-locals,normalize,hoist | FileCheck %s
void work(unsigned);

// CHECK-LABEL: @from_the_body
// CHECK: mul i32 %a, %b
// CHECK: phi
// CHECK: mul i32 %i
void from_the_body(unsigned a, unsigned b, unsigned i) {
  do {
    work(a * b);
    work(i * a);
  } while (--i);
}

// CHECK-LABEL: @from_an_arm
// CHECK: mul i32 %a, %b
// CHECK: phi
void from_an_arm(unsigned a, unsigned b, unsigned i) {
  do {
    if (i & 1)
      work(a * b);
  } while (--i);
}

// CHECK-LABEL: @from_a_longer_sum
// CHECK: add i32 %a, %b
// CHECK: phi
void from_a_longer_sum(unsigned a, unsigned b, unsigned i) {
  do
    work(i + a + b);
  while (--i);
}
