; RUN: %jlm %s | FileCheck %s
; CHECK: sdiv i32 1, 0
; CHECK: fdiv double 0.0
declare void @use(i32, double)

define void @f() {
  %trap = sdiv i32 1, 0
  %nan = fdiv double 0.0, 0.0
  call void @use(i32 %trap, double %nan)
  ret void
}
