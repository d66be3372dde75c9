// RUN: clang --target=x86_64-pc-windows-msvc -g -S -emit-llvm %s -o %t.ll
// RUN: jlm-opt -O0 %t.ll -o %t.rvsdg 2>&1 | grep 'funclet'
// RUN: diff <(jlm-opt -O0 %t.ll | llc) <(jlm-opt -O0 %t.rvsdg | llc)
void mayThrow();

void catches() {
  try {
    mayThrow();
  } catch (...) {
    return;
  }
}
