; RUN: %jlm --passes=simplify,nest-pragmas %s | FileCheck %s
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: define {{.*}} @asked(
; CHECK: store i32 %
; CHECK-NOT: store
; CHECK: br i1
; CHECK: store i32 7
define void @asked(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i64 %i
  %old = load i32, ptr %from
  %new = mul i32 %old, 3
  %to = getelementptr inbounds i32, ptr %from, i64 1
  store i32 %new, ptr %to
  %other = getelementptr inbounds i32, ptr %b, i64 %i
  store i32 7, ptr %other
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; The move is just as legal, but no pragma asks for it.
; CHECK-LABEL: define {{.*}} @not_asked(
; CHECK: store i32 %new
; CHECK-NOT: br
; CHECK: store i32 7
; CHECK-NOT: store
define void @not_asked(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i64 %i
  %old = load i32, ptr %from
  %new = mul i32 %old, 3
  %to = getelementptr inbounds i32, ptr %from, i64 1
  store i32 %new, ptr %to
  %other = getelementptr inbounds i32, ptr %b, i64 %i
  store i32 7, ptr %other
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.distribute.enable", i1 true}
