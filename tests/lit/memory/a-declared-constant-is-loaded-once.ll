; RUN: %jlm --passes=normalize -S %s | FileCheck %s

@constant = external constant i32
@variable = external global i32
declare void @use(i32, i32)

; CHECK: call void @use
; CHECK-NEXT: load i32, ptr @variable
; CHECK-NEXT: call void @use
define void @f() {
  %a = load i32, ptr @constant
  %b = load i32, ptr @variable
  call void @use(i32 %a, i32 %b)
  %c = load i32, ptr @constant
  %d = load i32, ptr @variable
  call void @use(i32 %c, i32 %d)
  ret void
}
