; RUN: %jlm --passes=slp %s | FileCheck %s
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: define {{.*}} @adjacent(
; CHECK: load <2 x double>
; CHECK: fmul <2 x double>
; CHECK: store <2 x double>
define void @adjacent(ptr noalias %a, ptr %b) {
  %a1 = getelementptr inbounds double, ptr %a, i64 1
  %b1 = getelementptr inbounds double, ptr %b, i64 1
  %x0 = load double, ptr %b
  %y0 = fmul double %x0, 3.0
  store double %y0, ptr %a
  %x1 = load double, ptr %b1
  %y1 = fmul double %x1, 5.0
  store double %y1, ptr %a1
  ret void
}

; A vector store would overwrite the element in between.
; CHECK-LABEL: define {{.*}} @with_a_gap(
; CHECK-NOT: <{{[0-9]+}} x
; CHECK: ret
define void @with_a_gap(ptr noalias %a, ptr %b) {
  %a1 = getelementptr inbounds double, ptr %a, i64 2
  %b1 = getelementptr inbounds double, ptr %b, i64 1
  %x0 = load double, ptr %b
  %y0 = fmul double %x0, 3.0
  store double %y0, ptr %a
  %x1 = load double, ptr %b1
  %y1 = fmul double %x1, 5.0
  store double %y1, ptr %a1
  ret void
}
