; RUN: %jlm --passes=simplify,vectorize %s | FileCheck %s
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: define {{.*}} @may_alias(
; CHECK: ptrtoint ptr
; CHECK: store <4 x i32>
define void @may_alias(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %old = load i32, ptr %from
  %new = add i32 %old, 3
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %new, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The parameters cannot overlap, so a test of their addresses would be wasted.
; CHECK-LABEL: define {{.*}} @apart(
; CHECK-NOT: ptrtoint
; CHECK: store <4 x i32>
define void @apart(ptr noalias %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %old = load i32, ptr %from
  %new = add i32 %old, 3
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %new, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
