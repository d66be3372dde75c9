; The other bits of the byte are not specified.
; RUN: %jlm %s | FileCheck %s
; CHECK: load i8
define i8 @f(ptr %p) {
  store i3 1, ptr %p
  %byte = load i8, ptr %p
  ret i8 %byte
}
