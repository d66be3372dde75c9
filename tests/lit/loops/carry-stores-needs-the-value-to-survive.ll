; RUN: %jlm --passes=simplify,carry-stores %s | FileCheck %s

; CHECK-LABEL: define {{.*}} @apart(
; CHECK: load i32
; CHECK: [[CARRIED:%.*]] = phi i32
; CHECK-NOT: load
; CHECK: mul i32 [[CARRIED]], 3
define void @apart(ptr %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i64 %i
  %old = load i32, ptr %from
  %new = mul i32 %old, 3
  %to = getelementptr inbounds i32, ptr %from, i64 1
  store i32 %new, ptr %to
  store i32 0, ptr %b
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The second store may overwrite what the next iteration loads.
; CHECK-LABEL: define {{.*}} @may_alias(
; CHECK-NOT: load
; CHECK: phi i64
; CHECK: %old = load i32
; CHECK: mul i32 %old, 3
define void @may_alias(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i64 %i
  %old = load i32, ptr %from
  %new = mul i32 %old, 3
  %to = getelementptr inbounds i32, ptr %from, i64 1
  store i32 %new, ptr %to
  store i32 0, ptr %b
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
