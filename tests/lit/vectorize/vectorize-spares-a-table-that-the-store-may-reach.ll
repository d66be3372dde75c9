; RUN: %jlm --passes=simplify,vectorize --force-vector-width=4 %s | FileCheck %s
; RUN: %jlm --passes=simplify,vectorize --force-vector-width=4 --remarks -o /dev/null %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=WHY
target triple = "x86_64-unknown-linux-gnu"

; The width is forced, so that costs play no part.
; CHECK-LABEL: define {{.*}} @apart(
; CHECK: store <4 x i32>
define void @apart(ptr noalias %a, ptr %table, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  %index = load i32, ptr %to
  %wide = zext i32 %index to i64
  %from = getelementptr inbounds i32, ptr %table, i64 %wide
  %new = load i32, ptr %from
  store i32 %new, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The indices are data, so no test before the loop can rule out an overlap.
; CHECK-LABEL: define {{.*}} @may_alias(
; CHECK-NOT: <{{[0-9]+}} x
; CHECK: ret
; WHY: in may_alias: did not vectorize a loop: an address is not affine, and may overlap
define void @may_alias(ptr %a, ptr %table, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  %index = load i32, ptr %to
  %wide = zext i32 %index to i64
  %from = getelementptr inbounds i32, ptr %table, i64 %wide
  %new = load i32, ptr %from
  store i32 %new, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
