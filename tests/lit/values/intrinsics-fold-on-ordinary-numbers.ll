; RUN: %jlm --passes=normalize %s | FileCheck %s

; CHECK-LABEL: @exact(
; CHECK-NEXT: ret double -5.000000e+00
define double @exact() {
  %floor = call double @llvm.floor.f64(double -1.5)
  %sum = call double @llvm.fmuladd.f64(double %floor, double 3.0, double 1.0)
  ret double %sum
}

; The target decides whether this is 0.
; CHECK-LABEL: @rounds_once_or_twice(
; CHECK-NEXT: call double @llvm.fmuladd
define double @rounds_once_or_twice() {
  %sum = call double @llvm.fmuladd.f64(double 0.1, double 10.0, double -1.0)
  ret double %sum
}

; It may take this for 0.
; CHECK-LABEL: @denormal(
; CHECK-NEXT: call double @llvm.ceil
define double @denormal() {
  %up = call double @llvm.ceil.f64(double 0x1)
  ret double %up
}
