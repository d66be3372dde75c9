; RUN: %jlm -O1 %s | FileCheck %s
; CHECK-NOT: ret i32 1
@variable = global i32 0
@other_name = alias i32, ptr @variable

define i32 @f() {
  store i32 1, ptr @variable
  store i32 2, ptr @other_name
  %value = load i32, ptr @variable
  ret i32 %value
}
