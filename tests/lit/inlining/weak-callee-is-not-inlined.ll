; RUN: %jlm -O1 %s | FileCheck %s
; CHECK: call i32 @replaceable()
define weak i32 @replaceable() alwaysinline {
  ret i32 1
}

define i32 @f() {
  %value = call i32 @replaceable()
  ret i32 %value
}
