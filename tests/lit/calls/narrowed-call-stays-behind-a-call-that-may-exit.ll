; RUN: for seed in 1 2 3 4; do %jlm --passes=infer-effects,normalize --shuffle=$seed %s | FileCheck %s || exit 1; done
; CHECK: call void @exit_if_zero
; CHECK: call i32 @divide
declare void @exit_if_zero(i32)

define i32 @divide(i32 %x, i32 %y) {
  %quotient = sdiv i32 %x, %y
  ret i32 %quotient
}

define i32 @f(i32 %x, i32 %y) {
  call void @exit_if_zero(i32 %y)
  %quotient = call i32 @divide(i32 %x, i32 %y)
  ret i32 %quotient
}
