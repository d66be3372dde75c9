// RUN: %refused jlm-opt %s | FileCheck %s
// CHECK: jlm-opt: error: {{.*}}.c: this is source code, not LLVM IR; {{.*}} -emit-llvm
int main(void) {
  return 0;
}
