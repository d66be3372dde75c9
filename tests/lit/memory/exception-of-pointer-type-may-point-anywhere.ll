; RUN: %jlm --passes=points-to,normalize %s | FileCheck %s
; CHECK-LABEL: define i32 @f
; CHECK: [[VALUE:%.*]] = load i32, ptr %p
@g = global i32 0
declare i32 @personality(...)
declare void @raise()

define void @callee() noinline {
  call void @raise()
  ret void
}

define i32 @f(ptr %p) personality ptr @personality {
  invoke void @callee() to label %returned unwind label %unwound
returned:
  ret i32 0
unwound:
  %exception = landingpad ptr catch ptr null
  store i32 1, ptr %p
  store i32 2, ptr %exception
  %value = load i32, ptr %p
  ret i32 %value
}
