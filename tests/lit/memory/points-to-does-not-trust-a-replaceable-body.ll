; RUN: %jlm --passes=points-to,normalize %s | FileCheck %s
define void @exact(ptr %p) {
  ret void
}

define weak void @weak(ptr %p) {
  ret void
}

; CHECK-LABEL: @calls_exact(
; CHECK: ret i32 1
define i32 @calls_exact() {
  %local = alloca i32
  store i32 1, ptr %local
  call void @exact(ptr %local)
  %value = load i32, ptr %local
  ret i32 %value
}

; CHECK-LABEL: @calls_weak(
; CHECK: ret i32 %value
define i32 @calls_weak() {
  %local = alloca i32
  store i32 1, ptr %local
  call void @weak(ptr %local)
  %value = load i32, ptr %local
  ret i32 %value
}
