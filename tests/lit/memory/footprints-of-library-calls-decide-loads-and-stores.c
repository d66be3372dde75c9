// RUN: %cc %s | %jlm -O1 -S | FileCheck %s
// RUN: %cc -fno-builtin %s | %jlm -O1 -S | FileCheck %s --check-prefix=OWN

#include <stdlib.h>
#include <string.h>

int counter;
char name[32];

// CHECK-LABEL: @past_strcpy(
// CHECK: ret i32 3
// OWN-LABEL: @past_strcpy(
// OWN: load i32, ptr @counter
int past_strcpy(const char *text) {
  counter = 3;
  strcpy(name, text);
  return counter;
}

// CHECK-LABEL: @into_the_target(
// CHECK: load i32, ptr @counter
int into_the_target(char *target, const char *text) {
  counter = 3;
  strcpy(target, text);
  return counter;
}

// CHECK-LABEL: @before_free(
// CHECK-NOT: store
// CHECK: call void @free
// OWN-LABEL: @before_free(
// OWN: store i32 0
void before_free(int *block) {
  block[2] = 0;
  free(block);
}

// CHECK-LABEL: @filled_twice(
// CHECK-NOT: i8 0
// CHECK: @llvm.memset{{.*}} i8 1
void filled_twice(char *p, size_t n) {
  memset(p, 0, n);
  memset(p, 1, n);
}

// The source may be the target itself.
// CHECK-LABEL: @filled_and_copied(
// CHECK: @llvm.memset
// CHECK: @llvm.memmove
void filled_and_copied(char *p, const char *q, size_t n) {
  memset(p, 0, n);
  memmove(p, q, n);
}

// CHECK-LABEL: @filled_less(
// CHECK-COUNT-2: call void @llvm.memset
void filled_less(char *p, size_t n, size_t m) {
  memset(p, 0, n);
  memset(p, 1, m);
}
