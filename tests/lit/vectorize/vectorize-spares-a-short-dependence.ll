; RUN: %jlm --passes=simplify,vectorize %s | FileCheck %s
; RUN: %jlm --passes=simplify,vectorize --remarks -o /dev/null %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=WHY
target triple = "x86_64-unknown-linux-gnu"

; Four iterations in a row do not read what one of them stores.
; CHECK-LABEL: define {{.*}} @four_apart(
; CHECK: store <4 x i32>
define void @four_apart(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i64 %i
  %old = load i32, ptr %from
  %new = add i32 %old, 3
  %to = getelementptr inbounds i32, ptr %from, i64 4
  store i32 %new, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Each iteration reads what the one before has stored.
; CHECK-LABEL: define {{.*}} @one_apart(
; CHECK-NOT: <{{[0-9]+}} x
; CHECK: ret
; WHY: in one_apart: did not vectorize a loop: an iteration depends on an earlier one
define void @one_apart(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i64 %i
  %old = load i32, ptr %from
  %new = add i32 %old, 3
  %to = getelementptr inbounds i32, ptr %from, i64 1
  store i32 %new, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
