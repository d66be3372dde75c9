; RUN: %jlm --passes=precompute %s | FileCheck %s

define internal i32 @masked() {
  %frozen = freeze i32 poison
  %none = and i32 %frozen, 0
  %result = or i32 %none, 42
  ret i32 %result
}

; Frozen poison is a number.
; CHECK-LABEL: @frozen(
; CHECK-NEXT: ret i32 42
define i32 @frozen() {
  %result = call i32 @masked()
  ret i32 %result
}

; The loop gives the real stack pointer, which no constant is.
; CHECK-LABEL: @saved(
; CHECK: call ptr @llvm.stacksave
define void @saved() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %stack = call ptr @llvm.stacksave()
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %loop, label %exit
exit:
  call void @llvm.stackrestore(ptr %stack)
  ret void
}
