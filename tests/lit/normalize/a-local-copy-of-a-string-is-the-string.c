// RUN: %cc %s | %jlm -O2 -S | FileCheck %s
#include <string.h>

// CHECK-LABEL: @letter(
// CHECK-NOT: {{alloca|strcpy|memcpy}}
// CHECK: ret
char letter(int i) {
  char text[31];
  strcpy(text, "thirty letters and then a zero");
  return text[i];
}
