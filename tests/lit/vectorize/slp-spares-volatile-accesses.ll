; RUN: %jlm --passes=slp %s | FileCheck %s
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: define {{.*}} @plain(
; CHECK: load <2 x double>
; CHECK: fmul <2 x double>
; CHECK: store <2 x double>
define void @plain(ptr noalias %a, ptr %b) {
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

; Two volatile accesses must not become one.
; CHECK-LABEL: define {{.*}} @volatile_stores(
; CHECK-NOT: <{{[0-9]+}} x
; CHECK: ret
define void @volatile_stores(ptr noalias %a, ptr %b) {
  %a1 = getelementptr inbounds double, ptr %a, i64 1
  %b1 = getelementptr inbounds double, ptr %b, i64 1
  %x0 = load double, ptr %b
  %y0 = fmul double %x0, 3.0
  store volatile double %y0, ptr %a
  %x1 = load double, ptr %b1
  %y1 = fmul double %x1, 5.0
  store volatile double %y1, ptr %a1
  ret void
}

; CHECK-LABEL: define {{.*}} @volatile_loads(
; CHECK-NOT: load {{.*}}<2 x
; CHECK-COUNT-2: load volatile double
define void @volatile_loads(ptr noalias %a, ptr %b) {
  %a1 = getelementptr inbounds double, ptr %a, i64 1
  %b1 = getelementptr inbounds double, ptr %b, i64 1
  %x0 = load volatile double, ptr %b
  %y0 = fmul double %x0, 3.0
  store double %y0, ptr %a
  %x1 = load volatile double, ptr %b1
  %y1 = fmul double %x1, 5.0
  store double %y1, ptr %a1
  ret void
}
