; RUN: %jlm --passes=always-inline %s | FileCheck %s
define i32 @asks(i32 %x) alwaysinline {
  %result = mul i32 %x, 3
  ret i32 %result
}

define i32 @does_not_ask(i32 %x) {
  %result = mul i32 %x, 3
  ret i32 %result
}

; CHECK-LABEL: @inlined(
; CHECK-NEXT: mul i32 %x, 3
; CHECK-NEXT: ret
define i32 @inlined(i32 %x) {
  %result = call i32 @asks(i32 %x)
  ret i32 %result
}

; However small the callee is, this call is for `inline` to judge.
; CHECK-LABEL: @called(
; CHECK-NEXT: call i32 @does_not_ask(
define i32 @called(i32 %x) {
  %result = call i32 @does_not_ask(i32 %x)
  ret i32 %result
}
