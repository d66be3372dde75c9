; RUN: %jlm --passes=assume-blas,simplify,raise-blas %s | FileCheck %s
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: define {{.*}} @products(
; CHECK: call {{.*}}@cblas_ddot(
define double @products(ptr %x, ptr %y, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %sum = phi double [ 0.0, %entry ], [ %sum.next, %loop ]
  %x.at = getelementptr inbounds double, ptr %x, i64 %i
  %y.at = getelementptr inbounds double, ptr %y, i64 %i
  %left = load double, ptr %x.at
  %right = load double, ptr %y.at
  %term = fmul double %left, %right
  %sum.next = fadd double %sum, %term
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret double %sum.next
}

; The library has no routine for this sum.
; CHECK-LABEL: define {{.*}} @quotients(
; CHECK-NOT: call
; CHECK: fdiv double
; CHECK-NOT: call
define double @quotients(ptr %x, ptr %y, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %sum = phi double [ 0.0, %entry ], [ %sum.next, %loop ]
  %x.at = getelementptr inbounds double, ptr %x, i64 %i
  %y.at = getelementptr inbounds double, ptr %y, i64 %i
  %left = load double, ptr %x.at
  %right = load double, ptr %y.at
  %term = fdiv double %left, %right
  %sum.next = fadd double %sum, %term
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret double %sum.next
}
