; RUN: %jlm -O1 %s | FileCheck %s
; CHECK: @use(i32 %a, i32 %b, i32 0, i32 1)
declare void @use(i32, i32, i32, i32)

define void @f(i32 %x) {
  %a = freeze i32 %x
  %b = freeze i32 undef
  %c = freeze i32 poison
  %d = freeze i32 1
  call void @use(i32 %a, i32 %b, i32 %c, i32 %d)
  ret void
}
