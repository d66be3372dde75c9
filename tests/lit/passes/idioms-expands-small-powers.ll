; RUN: %jlm --passes=idioms -S %s | FileCheck %s

declare double @pow(double, double) nounwind

; CHECK-LABEL: @exact(
; CHECK-NOT: call
; CHECK: fadd double 1.000000e+00, %x
define double @exact(double %x) {
  %one = call double @pow(double %x, double 0.0)
  %same = call double @pow(double %x, double 1.0)
  %sum = fadd double %one, %same
  ret double %sum
}

; CHECK-LABEL: @square(
; CHECK: fmul double %x, %x
; CHECK: br i1
; CHECK: call double @pow
define double @square(double %x) {
  %square = call double @pow(double %x, double 2.0)
  ret double %square
}

; Two products would round twice.
; CHECK-LABEL: @cube(
; CHECK-NEXT: call double @pow
define double @cube(double %x) {
  %cube = call double @pow(double %x, double 3.0)
  ret double %cube
}
