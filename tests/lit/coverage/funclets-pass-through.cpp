// RUN: %cxx --target=x86_64-pc-windows-msvc %s -o %t.ll
// RUN: jlm-opt -O1 %t.ll 2> %t.warnings | grep -q catchswitch
// RUN: FileCheck %s -DKIND=warning < %t.warnings
// RUN: %refused jlm-opt --strict %t.ll | FileCheck %s -DKIND=error
// CHECK: jlm-opt: [[KIND]]: {{.*}} function attempt {{.*}}: it uses Windows funclet exceptions
void work();

extern "C" void attempt() {
  try {
    work();
  } catch (...) {
  }
}
