; The second call reads what the first one wrote.
; RUN: %jlm --passes=inline,normalize %s | FileCheck %s
; CHECK-LABEL: @f(
; CHECK-NOT: !noalias
; CHECK: ret i32 2
define internal i32 @read_and_write(ptr %source, ptr %target) {
  %value = load i32, ptr %source, !alias.scope !0
  store i32 2, ptr %target, !noalias !0
  ret i32 %value
}

define i32 @f(ptr %p, ptr %q) {
  store i32 1, ptr %p
  %first = call i32 @read_and_write(ptr %q, ptr %p)
  %second = call i32 @read_and_write(ptr %p, ptr %q)
  ret i32 %second
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
