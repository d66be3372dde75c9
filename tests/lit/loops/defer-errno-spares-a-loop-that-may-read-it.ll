; RUN: %jlm --passes=defer-errno %s | FileCheck %s
target triple = "x86_64-unknown-linux-gnu"
declare double @sqrt(double) nounwind willreturn memory(errnomem: write)
declare void @report()

; CHECK-LABEL: define {{.*}} @blind(
; CHECK: call double @llvm.sqrt.f64(
; CHECK: call double @sqrt(double {{.*}}-1.
define double @blind(double %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %root = phi double [ %x, %entry ], [ %root.next, %loop ]
  %root.next = call double @sqrt(double %root)
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret double %root.next
}

; The callee may read `errno` in each iteration.
; CHECK-LABEL: define {{.*}} @reports(
; CHECK-NOT: call double @llvm.sqrt
; CHECK: call double @sqrt(
; CHECK-NEXT: call void @report
define double @reports(double %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %root = phi double [ %x, %entry ], [ %root.next, %loop ]
  %root.next = call double @sqrt(double %root)
  call void @report()
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret double %root.next
}
