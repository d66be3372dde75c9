; RUN: %jlm -O2 -S %s | FileCheck %s

define i32 @twice(i32 %x) {
  %r = shl i32 %x, 1
  ret i32 %r
}

; CHECK-LABEL: @fits(
; CHECK-NEXT: ret i32 6
define i32 @fits() {
  %r = call i32 (i32, ...) @twice(i32 3)
  ret i32 %r
}

; CHECK-LABEL: @has_more(
; CHECK-NEXT: call i32 (i32, ...) @twice(i32 3, i32 4)
define i32 @has_more() {
  %r = call i32 (i32, ...) @twice(i32 3, i32 4)
  ret i32 %r
}
