; RUN: %refused jlm-opt %s | FileCheck %s
define i32 @f() {
; CHECK: jlm-opt: error: {{.*}}.ll:[[@LINE+1]]:11: not valid LLVM IR: use of undefined value
  ret i32 %absent
}
