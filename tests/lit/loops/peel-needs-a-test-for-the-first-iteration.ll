; RUN: %jlm --passes=peel %s | FileCheck %s
declare void @use(i1)

; CHECK-LABEL: define {{.*}} @first(
; CHECK: call void @use
; CHECK: phi i64
; CHECK: call void @use
define void @first(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %special = icmp eq i64 %i, 0
  call void @use(i1 %special)
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The test would stay in the loop, so the copy would gain nothing.
; CHECK-LABEL: define {{.*}} @sixth(
; CHECK: call void @use
; CHECK-NOT: call void @use
define void @sixth(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %special = icmp eq i64 %i, 5
  call void @use(i1 %special)
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
