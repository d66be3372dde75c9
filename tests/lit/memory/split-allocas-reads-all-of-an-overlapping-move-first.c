// RUN: %cc %s | %jlm --passes=split-allocas,normalize - | FileCheck %s
// CHECK-LABEL: @shifted(
// CHECK-NEXT: ret i32 %y
int shifted(int x, int y) {
  int row[3] = {x, y, 0};
  __builtin_memmove(row + 1, row, 2 * sizeof(int));
  return row[2];
}
