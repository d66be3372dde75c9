; RUN: %jlm --passes=simplify,vectorize %s | FileCheck %s
; RUN: %jlm --passes=simplify,vectorize --remarks -o /dev/null %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=WHY
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: define {{.*}} @sum(
; CHECK: add <4 x i32>
; CHECK: @llvm.vector.reduce.add
define i32 @sum(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %total = phi i32 [ 1, %entry ], [ %total.next, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i64 %i
  %term = load i32, ptr %from
  %total.next = add i32 %total, %term
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %total.next
}

; Each iteration scales the total so far, which a partial result in each lane would miss.
; CHECK-LABEL: define {{.*}} @hash(
; CHECK-NOT: <{{[0-9]+}} x
; CHECK: ret
; WHY: in hash: did not vectorize a loop: a value depends on the iteration before
define i32 @hash(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %total = phi i32 [ 1, %entry ], [ %total.next, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i64 %i
  %term = load i32, ptr %from
  %scaled = mul i32 %total, 31
  %total.next = add i32 %scaled, %term
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %total.next
}
