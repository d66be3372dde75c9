; RUN: %jlm -O1 %s | FileCheck %s
; CHECK: define hidden noundef signext i8 @f(ptr noalias %p) unnamed_addr #{{[0-9]}} section "hot" align 64
; CHECK: notail call fastcc void @g(ptr sret(i64) %p, ptr byval(i64) align 8 %p, i8 zeroext 1) [[COLD:#[0-9]]]
; CHECK: tail call range(i8 0, 4) i8 @h(ptr nonnull dereferenceable(8) %p)
; CHECK: attributes [[COLD]] = { cold "key"="value" }
declare fastcc void @g(ptr sret(i64), ptr byval(i64), i8 zeroext)
declare i8 @h(ptr)

define hidden noundef signext i8 @f(ptr noalias %p) unnamed_addr nounwind section "hot" align 64 {
  notail call fastcc void @g(ptr sret(i64) %p, ptr byval(i64) align 8 %p, i8 zeroext 1) cold "key"="value"
  %result = tail call range(i8 0, 4) i8 @h(ptr nonnull dereferenceable(8) %p)
  ret i8 %result
}
