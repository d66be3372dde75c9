; RUN: (echo 'target datalayout = "e"'; cat %s) | %jlm | FileCheck %s -DBYTE=3
; RUN: (echo 'target datalayout = "E"'; cat %s) | %jlm | FileCheck %s -DBYTE=2
; CHECK: ret i8 [[BYTE]]
define i8 @f(ptr %p) {
  store i32 u0x01020304, ptr %p
  %second = getelementptr i8, ptr %p, i64 1
  %byte = load i8, ptr %second
  ret i8 %byte
}
