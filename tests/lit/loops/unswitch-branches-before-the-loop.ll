; RUN: %jlm --passes=normalize,unswitch,normalize %s | FileCheck %s
; The condition is frozen, since the loop might not have got as far as its branch.

; CHECK: [[FROZEN:%.*]] = freeze i1 %c
; CHECK-NEXT: br i1 [[FROZEN]]
; CHECK-NOT: br i1 %c
; CHECK-COUNT-2: call i1 @more
; CHECK-NOT: br i1 %c
define void @f(i1 %c, ptr %p) {
entry:
  br label %loop
loop:
  br i1 %c, label %then, label %latch
then:
  store volatile i32 1, ptr %p
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %done
done:
  ret void
}

declare i1 @more()
