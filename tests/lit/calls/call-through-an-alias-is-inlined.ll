; RUN: %jlm -O2 %s | FileCheck %s
@firm = alias i32 (), ptr @seven
@replaceable = weak alias i32 (), ptr @seven

define i32 @seven() {
  ret i32 7
}

; CHECK-LABEL: @through_firm(
; CHECK-NEXT: ret i32 7
define i32 @through_firm() {
  %value = call i32 @firm()
  ret i32 %value
}

; CHECK-LABEL: @through_replaceable(
; CHECK-NEXT: call i32 @replaceable()
define i32 @through_replaceable() {
  %value = call i32 @replaceable()
  ret i32 %value
}
