; RUN: %jlm --passes=normalize,unroll %s | FileCheck %s --implicit-check-not='!noalias'
; The scope says that the two differ within an iteration. The next load does read this store.

; CHECK: store i32
; CHECK: store i32
; CHECK-NEXT: ret void
define void @f(ptr %from, ptr %to) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %source = getelementptr i32, ptr %from, i64 %i
  %target = getelementptr i32, ptr %to, i64 %i
  %value = load i32, ptr %source, !alias.scope !0
  store i32 %value, ptr %target, !noalias !0
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, 2
  br i1 %again, label %loop, label %done
done:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
