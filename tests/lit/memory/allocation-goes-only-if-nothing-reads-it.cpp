// RUN: %cxx %s | %jlm -O2 --disable=stack-allocate - | FileCheck %s
#include <cstdlib>

extern "C" {
// CHECK-LABEL: @unread(
// CHECK-NEXT: ret i32 3
int unread() {
  const int *object = new int(3);
  const int value = *object;
  delete object;
  return value;
}

// CHECK-LABEL: @read_anywhere(
// CHECK: @calloc
int read_anywhere(int i) {
  int *row = static_cast<int *>(std::calloc(4, sizeof(int)));
  row[1] = 1;
  const int value = row[i];
  std::free(row);
  return value;
}

// Only a new-expression may be left out.
// CHECK-LABEL: @called_by_name(
// CHECK: call {{.*}}@_Znwm
void called_by_name() {
  operator delete(operator new(4));
}
}
