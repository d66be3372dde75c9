; RUN: %jlm %s | FileCheck %s
; CHECK: ret i8 %x
define i8 @f({ i32, [2 x i8] } %whole, i8 %x) {
  %first = insertvalue { i32, [2 x i8] } %whole, i8 %x, 1, 0
  %second = insertvalue { i32, [2 x i8] } %first, i8 9, 1, 1
  %element = extractvalue { i32, [2 x i8] } %second, 1, 0
  ret i8 %element
}
