; RUN: %jlm --passes=slp %s | FileCheck %s
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: define {{.*}} @any_order(
; CHECK: load <4 x float>
; CHECK: @llvm.vector.reduce.fadd
define float @any_order(ptr %a) {
  %a1 = getelementptr inbounds float, ptr %a, i64 1
  %a2 = getelementptr inbounds float, ptr %a, i64 2
  %a3 = getelementptr inbounds float, ptr %a, i64 3
  %x0 = load float, ptr %a
  %x1 = load float, ptr %a1
  %x2 = load float, ptr %a2
  %x3 = load float, ptr %a3
  %two = fadd reassoc nsz float %x0, %x1
  %three = fadd reassoc nsz float %two, %x2
  %four = fadd reassoc nsz float %three, %x3
  ret float %four
}

; Adding the lanes in pairs would round differently.
; CHECK-LABEL: define {{.*}} @in_order(
; CHECK-NOT: <{{[0-9]+}} x
; CHECK: ret
define float @in_order(ptr %a) {
  %a1 = getelementptr inbounds float, ptr %a, i64 1
  %a2 = getelementptr inbounds float, ptr %a, i64 2
  %a3 = getelementptr inbounds float, ptr %a, i64 3
  %x0 = load float, ptr %a
  %x1 = load float, ptr %a1
  %x2 = load float, ptr %a2
  %x3 = load float, ptr %a3
  %two = fadd nsz float %x0, %x1
  %three = fadd nsz float %two, %x2
  %four = fadd nsz float %three, %x3
  ret float %four
}
