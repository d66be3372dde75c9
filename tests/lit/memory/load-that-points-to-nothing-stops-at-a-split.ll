; Nothing calls the function, so its parameter has no targets.
; RUN: %jlm --passes=points-to,split-states,normalize %s | FileCheck %s
; CHECK: load i32, ptr %p
@g = global i32 0

define internal i32 @f(ptr %p) {
  %local = alloca i32
  %unused = load i32, ptr @g
  %value = load i32, ptr %p
  ret i32 %value
}
