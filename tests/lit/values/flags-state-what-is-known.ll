; RUN: %jlm --passes=infer-flags -S %s | FileCheck %s
@table = global [8 x i32] zeroinitializer, align 16

; CHECK-LABEL: @known
; CHECK: add nuw nsw i32 %low, 1
; CHECK: or disjoint i32
; CHECK: zext nneg i32
; CHECK: store <4 x i32> %v, ptr @table, align 16
define i64 @known(i32 %x, <4 x i32> %v) {
  %low = and i32 %x, 15
  %next = add i32 %low, 1
  %both = or i32 %next, 64
  %wide = sext i32 %both to i64
  store <4 x i32> %v, ptr @table, align 4
  ret i64 %wide
}

; CHECK-LABEL: @unknown
; CHECK: add i32 %x, 1
; CHECK: or i32
; CHECK: sext i32
; CHECK: store <4 x i32> %v, ptr %p, align 4
define i64 @unknown(i32 %x, <4 x i32> %v, ptr %p) {
  %next = add i32 %x, 1
  %both = or i32 %next, 64
  %wide = sext i32 %both to i64
  store <4 x i32> %v, ptr %p, align 4
  ret i64 %wide
}
