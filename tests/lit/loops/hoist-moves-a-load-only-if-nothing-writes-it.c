// RUN: %cc %s | %jlm --passes=promote-locals,normalize,hoist | FileCheck %s

// CHECK-LABEL: @apart
// CHECK: load i32, ptr %in
// CHECK: phi
void apart(int *restrict out, const int *in, long i) {
  do
    out[i] = *in;
  while (--i);
}

// CHECK-LABEL: @may_overlap
// CHECK: phi
// CHECK: load i32, ptr %in
void may_overlap(int *out, const int *in, long i) {
  do
    out[i] = *in + 1;
  while (--i);
}

// CHECK-LABEL: @in_an_arm
// CHECK: br i1
// CHECK: load i32, ptr %in
void in_an_arm(int *restrict out, const int *in, long i) {
  do {
    if (in)
      out[i] = *in;
  } while (--i);
}

// CHECK-LABEL: @is_volatile
// CHECK: phi
// CHECK: load volatile i32, ptr %in
void is_volatile(int *restrict out, const volatile int *in, long i) {
  do
    out[i] = *in;
  while (--i);
}
