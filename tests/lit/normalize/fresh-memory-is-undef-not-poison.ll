; RUN: %jlm %s | FileCheck %s
; RUN: %jlm -O1 %s | FileCheck %s
; CHECK: ret i32 undef
define i32 @f() {
  %local = alloca i32
  %value = load i32, ptr %local
  ret i32 %value
}
