; RUN: %jlm --passes=common-nodes,normalize %s | FileCheck %s
; CHECK: call void @use(ptr %a, ptr %b)
declare void @use(ptr, ptr)

define void @f() {
  %a = alloca i32
  %b = alloca i32
  call void @use(ptr %a, ptr %b)
  ret void
}
