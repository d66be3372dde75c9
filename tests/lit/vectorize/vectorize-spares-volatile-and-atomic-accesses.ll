; RUN: %jlm --passes=simplify,vectorize %s | FileCheck %s
; RUN: %jlm --passes=simplify,vectorize --remarks -o /dev/null %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=WHY
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: define {{.*}} @plain(
; CHECK: store <4 x i32>
define void @plain(ptr noalias %a, ptr noalias %b, i64 %n) {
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

; A volatile access must keep its width and its order.
; CHECK-LABEL: define {{.*}} @volatile_load(
; CHECK-NOT: <{{[0-9]+}} x
; CHECK: ret
; WHY: in volatile_load: did not vectorize a loop: it has a call or another effect
define void @volatile_load(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %old = load volatile i32, ptr %from
  %new = add i32 %old, 3
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %new, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}} @volatile_store(
; CHECK-NOT: <{{[0-9]+}} x
; CHECK: ret
; WHY: in volatile_store: did not vectorize a loop: it has a call or another effect
define void @volatile_store(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %old = load i32, ptr %from
  %new = add i32 %old, 3
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store volatile i32 %new, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A vector store would lose the ordering.
; CHECK-LABEL: define {{.*}} @atomic_store(
; CHECK-NOT: <{{[0-9]+}} x
; CHECK: ret
; WHY: in atomic_store: did not vectorize a loop: it has a call or another effect
define void @atomic_store(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %old = load i32, ptr %from
  %new = add i32 %old, 3
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store atomic i32 %new, ptr %to release, align 4
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
