; RUN: %jlm --passes=simplify,exit-tests %s | FileCheck %s
declare void @use(i64)

; CHECK-LABEL: define {{.*}} @by_one(
; CHECK: [[DIFFERS:%.*]] = icmp ne i64 %i.next
; CHECK: br i1 [[DIFFERS]],
define void @by_one(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  call void @use(i64 %i)
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The counter may step over `n`, and its last value would take a division.
; CHECK-LABEL: define {{.*}} @by_three(
; CHECK: %more = icmp slt i64 %i.next, %n
; CHECK-NEXT: br i1 %more,
define void @by_three(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  call void @use(i64 %i)
  %i.next = add nuw nsw i64 %i, 3
  %more = icmp slt i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
