; RUN: %jlm %s | FileCheck %s
; CHECK: @use(i1 false, i3 -4, i65 -18446744073709551616, i256 1)
declare void @use(i1, i3, i65, i256)

define void @f() {
  %a = add i1 true, true
  %b = add i3 3, 1
  %c = shl i65 1, 64
  %d = lshr i256 -1, 255
  call void @use(i1 %a, i3 %b, i65 %c, i256 %d)
  ret void
}
