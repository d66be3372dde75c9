; RUN: %jlm --passes=reassociate -S %s | FileCheck %s

; CHECK-LABEL: @late
; CHECK: %[[EARLY:.*]] = add i32 %a, %b
; CHECK-NEXT: add i32 %[[EARLY]], %quotient
define i32 @late(i32 %a, i32 %b, i32 %x) {
  %quotient = udiv i32 %x, 7
  %first = add nsw i32 %quotient, %a
  %second = add nsw i32 %first, %b
  ret i32 %second
}

; CHECK-LABEL: @needed_twice
; CHECK: %first = add nsw i32 %quotient, %a
; CHECK: %second = add nsw i32 %first, %b
define i32 @needed_twice(i32 %a, i32 %b, i32 %x, ptr %p) {
  %quotient = udiv i32 %x, 7
  %first = add nsw i32 %quotient, %a
  store i32 %first, ptr %p
  %second = add nsw i32 %first, %b
  ret i32 %second
}

; CHECK-LABEL: @floats
; CHECK: %first = fadd float %quotient, %a
define float @floats(float %a, float %b, float %x) {
  %quotient = fdiv float %x, 7.0
  %first = fadd float %quotient, %a
  %second = fadd float %first, %b
  ret float %second
}
