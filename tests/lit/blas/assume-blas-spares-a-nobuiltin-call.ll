; RUN: %jlm --passes=assume-blas,simplify %s | FileCheck %s
declare double @cblas_ddot(i32, ptr, i32, ptr, i32)

; The product of empty vectors folds once the call is known to be the routine.
; CHECK-LABEL: define {{.*}} @builtin(
; CHECK-NEXT: ret double 0.0
define double @builtin(ptr %x, ptr %y) {
  %dot = call double @cblas_ddot(i32 0, ptr %x, i32 1, ptr %y, i32 1)
  ret double %dot
}

; The program may bring its own function of that name.
; CHECK-LABEL: define {{.*}} @not_builtin(
; CHECK-NEXT: call double @cblas_ddot(
define double @not_builtin(ptr %x, ptr %y) {
  %dot = call double @cblas_ddot(i32 0, ptr %x, i32 1, ptr %y, i32 1) nobuiltin
  ret double %dot
}
