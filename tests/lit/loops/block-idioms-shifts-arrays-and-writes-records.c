// RUN: %cc %s > %t.ll
// RUN: %jlm -O2 -S %t.ll | tee %t.out | FileCheck %s
// RUN: %link -o %t.ours < %t.out && %run %t.ours > %t.ours.txt
// RUN: %link -o %t.plain < %t.ll && %run %t.plain | diff - %t.ours.txt
#include <stdio.h>

#define KEPT __attribute__((noinline))

typedef struct {
  int key, value, next;
} Record;

// CHECK-LABEL: define {{.*}} @drop_first(
// CHECK: @llvm.memmove
KEPT void drop_first(Record *p, int n) {
  for (int i = 0; i < n; i++)
    p[i] = p[i + 1];
}

// CHECK-LABEL: define {{.*}} @make_room(
// CHECK: @llvm.memmove
KEPT void make_room(Record *p, int n) {
  for (int i = n; i > 0; i--) {
    p[i].value = p[i - 1].value;
    p[i].key = p[i - 1].key;
    p[i].next = p[i - 1].next;
  }
}

// CHECK-LABEL: define {{.*}} @clear_downwards(
// CHECK: @llvm.memset
KEPT void clear_downwards(Record *p, int n) {
  while (n-- > 0)
    p[n].key = p[n].value = p[n].next = 0;
}

// CHECK-LABEL: define {{.*}} @clear_two_fields(
// CHECK-NOT: @llvm.memset
KEPT void clear_two_fields(Record *p, int n) {
  for (int i = 0; i < n; i++)
    p[i].key = p[i].next = 0;
}

// CHECK-LABEL: define {{.*}} @repeat_first(
// CHECK-NOT: @llvm.memmove
// CHECK-LABEL: define {{.*}} @main(
KEPT void repeat_first(Record *p, int n) {
  for (int i = 0; i < n; i++)
    p[i + 1] = p[i];
}

int main(void) {
  void (*volatile loops[])(Record *, int) = {drop_first, make_room, clear_downwards,
                                             clear_two_fields, repeat_first};
  for (int loop = 0; loop < 5; loop++)
    for (int n = 0; n < 5; n++) {
      Record records[7];
      for (int i = 0; i < 7; i++)
        records[i] = (Record){i + 1, i + 11, i + 21};
      loops[loop](records + 1, n);
      for (int i = 0; i < 7; i++)
        printf("%d %d %d\n", records[i].key, records[i].value, records[i].next);
    }
  return 0;
}
