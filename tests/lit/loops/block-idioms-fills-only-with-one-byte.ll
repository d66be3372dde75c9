; RUN: %jlm --passes=simplify,block-idioms %s | FileCheck %s

; CHECK-LABEL: define {{.*}} @equal_bytes(
; CHECK: call void @llvm.memset{{.*}}, i8 -1,
; CHECK-NOT: store
define void @equal_bytes(ptr %a, i64 %n) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 -1, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; No repeated byte gives this value.
; CHECK-LABEL: define {{.*}} @unequal_bytes(
; CHECK-NOT: call void @llvm.memset
; CHECK: store i32 1,
define void @unequal_bytes(ptr %a, i64 %n) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 1, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
