; RUN: %jlm --passes=inline %s | FileCheck %s
define void @plain() {
  ret void
}

define void @never() noinline {
  ret void
}

define void @newer_processor() "target-features"="+avx2" {
  ret void
}

define void @without_library() "no-builtins" {
  ret void
}

define weak void @replaceable() {
  ret void
}

; CHECK-LABEL: @f(
; CHECK-NEXT: call void @plain() #
; CHECK-NEXT: call void @never
; CHECK-NEXT: call void @newer_processor
; CHECK-NEXT: call void @without_library
; CHECK-NEXT: call void @replaceable
; CHECK-NEXT: ret void
define void @f() {
  call void @plain()
  call void @plain() noinline
  call void @never()
  call void @newer_processor()
  call void @without_library()
  call void @replaceable()
  ret void
}
