; RUN: %jlm --passes=dead-nodes %s | FileCheck %s --implicit-check-not=%unused
; CHECK: call i1 @more
declare i1 @more()

define void @f() {
entry:
  br label %loop
loop:
  %unused = phi i32 [ 0, %entry ], [ %unused.next, %loop ]
  %unused.next = add i32 %unused, 1
  %more = call i1 @more()
  br i1 %more, label %loop, label %done
done:
  ret void
}
