; RUN: %jlm -O2 -S %s | FileCheck %s

declare i32 @next(i32)
declare i1 @test()

; CHECK-DAG: = musttail call i32 @next
; CHECK-DAG: = tail call i32 @next
define i32 @either(i32 %x) {
  %c = call i1 @test()
  br i1 %c, label %may, label %must
must:
  %a = musttail call i32 @next(i32 %x)
  ret i32 %a
may:
  %b = tail call i32 @next(i32 %x)
  ret i32 %b
}
