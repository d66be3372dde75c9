; RUN: %jlm --passes=simplify,vectorize %s | FileCheck %s
; RUN: %jlm --passes=simplify,vectorize --remarks -o /dev/null %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=WHY
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: define {{.*}} @any_order(
; CHECK: fadd {{.*}}<4 x float>
define float @any_order(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %sum.next, %loop ]
  %from = getelementptr inbounds float, ptr %a, i64 %i
  %term = load float, ptr %from
  %sum.next = fadd reassoc nsz float %sum, %term
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret float %sum.next
}

; Partial sums would round differently, and a vector load alone does not pay.
; CHECK-LABEL: define {{.*}} @in_order(
; CHECK-NOT: <{{[0-9]+}} x
; CHECK: ret
; WHY: in in_order: did not vectorize a loop: no plan is cheaper
define float @in_order(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %sum.next, %loop ]
  %from = getelementptr inbounds float, ptr %a, i64 %i
  %term = load float, ptr %from
  %sum.next = fadd nsz float %sum, %term
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret float %sum.next
}
