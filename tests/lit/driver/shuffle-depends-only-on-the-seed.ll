; RUN: jlm-opt -O0 --shuffle=1 %s > %t
; RUN: jlm-opt -O0 --shuffle=1 %s | diff - %t
; RUN: jlm-opt -O0 --shuffle=2 %s | not diff - %t
declare void @use(...)

define void @f(i32 %x) {
  %a = add i32 %x, 1
  %b = add i32 %x, 2
  %c = add i32 %x, 3
  %d = add i32 %x, 4
  %e = add i32 %x, 5
  %f = add i32 %x, 6
  call void (...) @use(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f)
  ret void
}
