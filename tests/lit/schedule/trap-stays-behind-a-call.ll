; RUN: for seed in $(seq 6); do %jlm -O1 --shuffle=$seed %s | FileCheck %s || exit; done
; CHECK: define
; CHECK-NEXT: call void @may_exit
declare void @may_exit() memory(none) nounwind
declare i32 @may_trap(i32) memory(none) nounwind willreturn

define i32 @f(i32 %x, i32 %y, ptr %p) {
  call void @may_exit()
  %quotient = sdiv i32 %x, %y
  %negated = sdiv i32 %x, -1
  %loaded = load i32, ptr %p
  %called = call i32 @may_trap(i32 %x)
  %left = xor i32 %quotient, %negated
  %right = xor i32 %loaded, %called
  %result = xor i32 %left, %right
  ret i32 %result
}
