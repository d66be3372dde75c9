; RUN: %counts --passes=normalize,unswitch %s | FileCheck %s

; CHECK: {{ 0 unswitch$}}
define void @f(i1 %first, ptr %p) {
entry:
  br label %loop
loop:
  %c = phi i1 [ %first, %entry ], [ %flipped, %latch ]
  br i1 %c, label %then, label %latch
then:
  store volatile i32 1, ptr %p
  br label %latch
latch:
  %flipped = xor i1 %c, true
  %again = call i1 @more()
  br i1 %again, label %loop, label %done
done:
  ret void
}

declare i1 @more()
