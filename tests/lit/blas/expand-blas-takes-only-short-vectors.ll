; RUN: %jlm --passes=assume-blas,simplify,expand-blas %s | FileCheck %s
declare double @cblas_ddot(i32, ptr, i32, ptr, i32)

; CHECK-LABEL: define {{.*}} @sixteen(
; CHECK-NOT: call double @cblas_ddot
; CHECK: {{fmul|fmuladd}}
; CHECK-NOT: call double @cblas_ddot
define double @sixteen(ptr %x, ptr %y) {
  %dot = call double @cblas_ddot(i32 16, ptr %x, i32 1, ptr %y, i32 1)
  ret double %dot
}

; Longer vectors are left to the library.
; CHECK-LABEL: define {{.*}} @seventeen(
; CHECK: call {{.*}}@cblas_ddot(i32 {{.*}}17,
define double @seventeen(ptr %x, ptr %y) {
  %dot = call double @cblas_ddot(i32 17, ptr %x, i32 1, ptr %y, i32 1)
  ret double %dot
}
