; RUN: %jlm --passes=simplify,vectorize %s | FileCheck %s
; RUN: %jlm --passes=simplify,vectorize --remarks -o /dev/null %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=WHY
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: define {{.*}} @counted(
; CHECK: store <4 x i32>
define void @counted(ptr noalias %a, ptr noalias %b, i64 %n) mustprogress {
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
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A vector would read and write past the element that ends the loop.
; CHECK-LABEL: define {{.*}} @until_zero(
; CHECK-NOT: <{{[0-9]+}} x
; CHECK: ret
; WHY: in until_zero: did not vectorize a loop: its trip count is not known
define void @until_zero(ptr noalias %a, ptr noalias %b, i64 %n) mustprogress {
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
  %more = icmp ne i32 %old, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}
