// RUN: %cc %s > %t.ll
// RUN: %jlm -O2 -S %t.ll | tee %t.out | FileCheck %s
// RUN: %link -o %t.ours < %t.out && %run %t.ours > %t.ours.txt
// RUN: %link -o %t.plain < %t.ll && %run %t.plain | diff - %t.ours.txt
// RUN: %cc -fno-builtin %s | %jlm -O2 -S | not grep strlen
#include <stdio.h>

#define KEPT __attribute__((noinline))

// CHECK-LABEL: define {{.*}} @length(
// CHECK: @strlen
KEPT int length(const char *text) {
  int n = 0;
  while (text[n])
    n++;
  return n;
}

// CHECK-LABEL: define {{.*}} @past_end(
// CHECK: @strlen
KEPT const char *past_end(const char *text) {
  while (*text++) {
  }
  return text;
}

// CHECK-LABEL: define {{.*}} @to_space(
// CHECK-NOT: @strlen
KEPT const char *to_space(const char *text) {
  while (*text && *text != ' ')
    text++;
  return text;
}

// CHECK-LABEL: define {{.*}} @ones(
// CHECK: @llvm.ctpop
KEPT int ones(unsigned x) {
  int n = 0;
  for (; x; x &= x - 1)
    n += 2;
  return n;
}

// CHECK-LABEL: define {{.*}} @varint_bytes(
// CHECK: @llvm.ctlz
KEPT int varint_bytes(unsigned x) {
  int n = 1;
  for (; x >= 128; x >>= 7)
    n++;
  return n;
}

// CHECK-LABEL: define {{.*}} @signed_width(
// CHECK: @llvm.ctlz
KEPT int signed_width(int x) {
  int n = 0;
  do
    n++;
  while ((x >>= 1) > 0);
  return n;
}

// CHECK-LABEL: define {{.*}} @until_shifted_out(
// CHECK: @llvm.cttz
KEPT int until_shifted_out(unsigned x) {
  int n = 0;
  for (; x; x <<= 3)
    n++;
  return n;
}

// CHECK-LABEL: define {{.*}} @above_hundred(
// CHECK-NOT: @llvm.ctlz
// CHECK: ret
KEPT int above_hundred(unsigned x) {
  int n = 0;
  for (; x > 100; x >>= 1)
    n++;
  return n;
}

int main(void) {
  for (const char *volatile text = "two words"; text[0]; text++)
    printf("%d %td %td\n", length(text + 1), past_end(text + 1) - text, to_space(text) - text);
  for (volatile int bit = 0; bit < 32; bit++)
    for (unsigned x = (1U << bit) - 1; x != (1U << bit) + 2; x++)
      printf("%d %d %d %d %d\n", ones(x), varint_bytes(x), signed_width((int)x),
             until_shifted_out(x), above_hundred(x));
  return 0;
}
