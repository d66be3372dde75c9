; RUN: %jlm --passes=peel %s | FileCheck %s --check-prefix=SPEED
; RUN: %jlm --passes=favour-size,peel %s | FileCheck %s --check-prefix=SIZE
declare void @use(i1)

; Peeling copies the body, which a function that is optimized for size does not allow.
; SPEED-COUNT-2: call void @use
; SIZE: call void @use
; SIZE-NOT: call void @use
define void @f(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %first = icmp eq i64 %i, 0
  call void @use(i1 %first)
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
