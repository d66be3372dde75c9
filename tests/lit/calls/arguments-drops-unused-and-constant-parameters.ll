; RUN: %jlm --passes=arguments %s | FileCheck %s
; CHECK: define internal i32 @scale(i32 signext range(i32 1, 3) %x)
; CHECK: mul i32 %x, 3
define internal i32 @scale(ptr nonnull %unused, i32 %factor, i32 signext %x) {
  %product = mul i32 %x, %factor
  ret i32 %product
}

; CHECK: call i32 @scale(i32 signext 1)
; CHECK: call i32 @scale(i32 signext 2)
define i32 @f(ptr %p) {
  %a = call i32 @scale(ptr nonnull %p, i32 3, i32 signext 1)
  %b = call i32 @scale(ptr nonnull %p, i32 3, i32 signext 2)
  %sum = add i32 %a, %b
  ret i32 %sum
}
