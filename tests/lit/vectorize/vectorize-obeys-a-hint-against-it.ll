; RUN: %jlm --passes=simplify,vectorize %s | FileCheck %s
; RUN: %jlm --passes=simplify,vectorize --remarks -o /dev/null %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=WHY
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: define {{.*}} @other_hint(
; CHECK: store <4 x i32>
define void @other_hint(ptr noalias %a, ptr noalias %b, i64 %n) {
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
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; The source forbids vectors: this is what clang makes of `vectorize(disable)`.
; CHECK-LABEL: define {{.*}} @one_lane(
; CHECK-NOT: <{{[0-9]+}} x
; CHECK: ret
; WHY: in one_lane: did not vectorize a loop: a pragma forbids it
define void @one_lane(ptr noalias %a, ptr noalias %b, i64 %n) {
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
  br i1 %more, label %loop, label %done, !llvm.loop !2
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.vectorize.width", i32 1}
