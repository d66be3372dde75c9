; RUN: %jlm --passes=invariant-values %s | FileCheck %s
; CHECK-COUNT-2: phi i32
; CHECK: ret i32 %a
declare i1 @more()

define i32 @f(i32 %x, i32 %y) {
entry:
  br label %loop
loop:
  %a = phi i32 [ %x, %entry ], [ %b, %loop ]
  %b = phi i32 [ %y, %entry ], [ %a, %loop ]
  %more = call i1 @more()
  br i1 %more, label %loop, label %done
done:
  ret i32 %a
}
