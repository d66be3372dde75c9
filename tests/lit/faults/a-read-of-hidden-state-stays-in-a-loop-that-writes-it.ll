; RUN: %jlm -O2 --disable=unroll-partially -S %s | FileCheck %s

declare i32 @get() memory(inaccessiblemem: read) nounwind willreturn
declare void @set(i32) memory(inaccessiblemem: write) nounwind willreturn

; CHECK-NOT: call i32 @get
; CHECK: phi
; CHECK: call i32 @get
define void @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %old = call i32 @get()
  %new = add i32 %old, %i
  call void @set(i32 %new)
  %next = add i32 %i, 1
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}
