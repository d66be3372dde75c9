// RUN: %cc %s | %jlm --passes=globals,normalize - | FileCheck %s
// CHECK: ret i32 20
static int table[] = {10, 20, 30};

int second(void) {
  return table[1];
}
