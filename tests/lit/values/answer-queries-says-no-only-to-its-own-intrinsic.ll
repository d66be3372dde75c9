; RUN: %jlm --passes=answer-queries %s | FileCheck %s
declare i1 @llvm.is.constant.i32(i32)
declare i1 @is_constant(i32) memory(none) nounwind willreturn

; CHECK-LABEL: define {{.*}} @open(
; CHECK-NEXT: ret i1 false
define i1 @open(i32 %x) {
  %known = call i1 @llvm.is.constant.i32(i32 %x)
  ret i1 %known
}

; Only the callee knows what it answers.
; CHECK-LABEL: define {{.*}} @other_function(
; CHECK-NEXT: call i1 @is_constant(
define i1 @other_function(i32 %x) {
  %known = call i1 @is_constant(i32 %x)
  ret i1 %known
}
