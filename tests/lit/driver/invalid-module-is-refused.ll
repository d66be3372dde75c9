; RUN: %refused jlm-opt %s | FileCheck %s
; RUN: llvm-as --disable-verify %s -o %t.bc
; RUN: %refused jlm-opt %t.bc | FileCheck %s
; CHECK: jlm-opt: error: {{.*}}: the module is not valid: Instruction does not dominate all uses{{.*}}
; CHECK-NOT: {{.}}
define i32 @f() {
  %early = add i32 %late, 1
  %late = add i32 1, 1
  ret i32 %early
}
