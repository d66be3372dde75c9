// RUN: %cc %s | %jlm --passes=promote-locals,points-to - | FileCheck %s
#include <stdlib.h>
#include <string.h>

struct Record {
  int read, unread, copied;
};
static struct Record *record;
struct Record *exported;

// CHECK-LABEL: @fill(
// CHECK: store i32 11,
// CHECK-NOT: store i32 22,
// CHECK: store i32 33,
// CHECK: store i32 44,
void fill(void) {
  record = malloc(sizeof *record);
  record->read = 11;
  record->unread = 22;
  record->copied = 33;
  exported = malloc(sizeof *exported);
  exported->unread = 44;
}

int use(int *out) {
  memcpy(out, &record->copied, sizeof *out);
  return record->read;
}
