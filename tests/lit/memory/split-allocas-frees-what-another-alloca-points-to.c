// RUN: %cc %s | %jlm --passes=split-allocas,normalize - | FileCheck %s --implicit-check-not='= alloca'
// CHECK: ret i32 %x
int f(int x) {
  struct {
    int *target;
  } holder = {&x};
  return *holder.target;
}
