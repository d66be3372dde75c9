; RUN: %jlm -O0 %s | FileCheck %s
; RUN: %jlm -O1 --shuffle=1 %s | FileCheck %s
; CHECK-DAG: add nuw nsw i32
; CHECK-DAG: udiv exact i32
; CHECK-DAG: or disjoint i32
; CHECK-DAG: zext nneg i32
; CHECK-DAG: trunc nuw nsw i32
; CHECK-DAG: icmp samesign ult i32
; CHECK-DAG: getelementptr inbounds nuw i32
; CHECK-DAG: getelementptr nusw i16
; CHECK-DAG: fadd fast float
; CHECK-DAG: fcmp nnan ninf olt float
; CHECK-DAG: select nsz i1
; CHECK-DAG: fpext contract float
; CHECK-DAG: call arcp afn float @llvm.sqrt
declare void @use(...)

define void @f(i32 %x, i32 %y, ptr %p, float %u, float %v) {
  %a = add nuw nsw i32 %x, %y
  %b = udiv exact i32 %a, %y
  %c = or disjoint i32 %b, %x
  %d = zext nneg i32 %c to i64
  %e = trunc nuw nsw i32 %c to i8
  %f = icmp samesign ult i32 %x, %y
  %g = getelementptr inbounds nuw i32, ptr %p, i64 %d
  %h = getelementptr nusw i16, ptr %g, i64 %d
  %i = fadd fast float %u, %v
  %j = fcmp nnan ninf olt float %i, %v
  %k = select nsz i1 %j, float %u, float %v
  %l = call arcp afn float @llvm.sqrt.f32(float %k)
  %m = fpext contract float %l to double
  call void (...) @use(i8 %e, i1 %f, ptr %h, double %m)
  ret void
}
