; RUN: %jlm %s | FileCheck %s --implicit-check-not='= load'
; CHECK: %first = load i32, ptr %p, align 4, !noundef !{{[0-9]+$}}
; CHECK: mul i32 %first, %first
define i32 @f(ptr %p) {
  %first = load i32, ptr %p, !range !{i32 0, i32 8}, !noundef !{}
  %second = load i32, ptr %p, !noundef !{}
  %product = mul i32 %first, %second
  ret i32 %product
}
