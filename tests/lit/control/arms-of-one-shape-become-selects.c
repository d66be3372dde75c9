// RUN: %cc %s | %jlm -O2 -S | FileCheck %s

// CHECK-LABEL: @ordered_key(
// CHECK-NOT: br
// CHECK: load
// CHECK-NOT: {{br |load}}
// CHECK: ret
unsigned long ordered_key(unsigned a, unsigned b, const unsigned *middle) {
  if (a > b)
    return ((unsigned long)((a << 7) | *middle) << 21) | b;
  return ((unsigned long)((b << 7) | *middle) << 21) | a;
}

// CHECK-LABEL: @keeps_constant_divisors(
// CHECK-DAG: udiv i32 %x, 3
// CHECK-DAG: udiv i32 %x, 5
unsigned keeps_constant_divisors(int c, unsigned x) {
  return c ? x / 3 : x / 5;
}

void flush(void);

// CHECK-LABEL: @loads_after_a_call(
// CHECK: call void @flush
// CHECK: load
int loads_after_a_call(int c, const int *p) {
  if (c)
    return *p + 1;
  flush();
  return *p * 3;
}
