; RUN: %jlm --passes=simplify,merge-gammas,unroll-searches %s | FileCheck %s
declare i1 @matches(i64)

; CHECK-LABEL: define {{.*}} @three(
; CHECK: @matches(i64 0)
; CHECK: @matches(i64 1)
; CHECK: @matches(i64 2)
; CHECK-NOT: call
define void @three() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %next ]
  %found = call i1 @matches(i64 %i)
  br i1 %found, label %done, label %next
next:
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %i.next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}

; That is one iteration more than the pass copies.
; CHECK-LABEL: define {{.*}} @seventeen(
; CHECK: call i1 @matches(i64 %i)
; CHECK-NOT: call
define void @seventeen() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %next ]
  %found = call i1 @matches(i64 %i)
  br i1 %found, label %done, label %next
next:
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %i.next, 17
  br i1 %more, label %loop, label %done
done:
  ret void
}
