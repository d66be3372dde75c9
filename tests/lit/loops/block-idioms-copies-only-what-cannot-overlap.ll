; RUN: %jlm --passes=simplify,block-idioms %s | FileCheck %s

; CHECK-LABEL: define {{.*}} @apart(
; CHECK: call void @llvm.memcpy
; CHECK-NOT: store
define void @apart(ptr noalias %a, ptr %b, i64 %n) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %value = load i32, ptr %from
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %value, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; If `a` is `b + 1`, the loop repeats the first element, which no block copy does.
; CHECK-LABEL: define {{.*}} @may_overlap(
; CHECK-NOT: call void @llvm.mem
; CHECK: store i32 %value
define void @may_overlap(ptr %a, ptr %b, i64 %n) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %value = load i32, ptr %from
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %value, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
