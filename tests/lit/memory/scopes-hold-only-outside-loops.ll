; RUN: %jlm --passes=normalize %s | FileCheck %s
declare void @llvm.experimental.noalias.scope.decl(metadata)

; CHECK-LABEL: @straight(
; CHECK: ret i32 1
define i32 @straight(ptr %p, ptr %q) {
  store i32 1, ptr %p, !alias.scope !0
  store i32 2, ptr %q, !noalias !0
  %value = load i32, ptr %p, !alias.scope !0
  ret i32 %value
}

; The store of one iteration may be to what the next one loads.
; CHECK-LABEL: @repeated(
; CHECK: load i32, ptr %p
define i32 @repeated(ptr %p, ptr %q) {
entry:
  store i32 1, ptr %p
  br label %loop
loop:
  %target = phi ptr [ %q, %entry ], [ %next, %loop ]
  %value = load i32, ptr %p, !alias.scope !0
  store i32 0, ptr %target, !noalias !0
  %next = getelementptr i32, ptr %target, i64 1
  %more = icmp ne ptr %next, null
  br i1 %more, label %loop, label %done, !llvm.loop !3
done:
  ret i32 %value
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
!3 = distinct !{!3, !4}
!4 = !{!"llvm.loop.mustprogress"}
