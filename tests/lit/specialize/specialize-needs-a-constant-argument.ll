; RUN: %jlm --passes=specialize %s | FileCheck %s

define i64 @quotients(i64 %divisor, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %sum = phi i64 [ 0, %entry ], [ %sum.next, %loop ]
  %part = udiv i64 %i, %divisor
  %sum.next = add i64 %sum, %part
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret i64 %sum.next
}

; CHECK-LABEL: define {{.*}} @known_divisor(
; CHECK: call {{.*}}@quotients.specialized
define i64 @known_divisor(i64 %d, i64 %n) {
  %sum = call i64 @quotients(i64 7, i64 %n)
  ret i64 %sum
}

; A clone would know no more than the original.
; CHECK-LABEL: define {{.*}} @unknown_divisor(
; CHECK: call i64 @quotients(i64 %d, i64 %n)
define i64 @unknown_divisor(i64 %d, i64 %n) {
  %sum = call i64 @quotients(i64 %d, i64 %n)
  ret i64 %sum
}
