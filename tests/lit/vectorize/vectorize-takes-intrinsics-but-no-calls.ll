; RUN: %jlm --passes=simplify,vectorize %s | FileCheck %s
; RUN: %jlm --passes=simplify,vectorize --remarks -o /dev/null %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=WHY
target triple = "x86_64-unknown-linux-gnu"
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @unknown(i32, i32)

; CHECK-LABEL: define {{.*}} @intrinsic(
; CHECK: call <4 x i32> @llvm.smax.v4i32
define void @intrinsic(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %old = load i32, ptr %from
  %new = call i32 @llvm.smax.i32(i32 %old, i32 3)
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %new, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The callee has no vector form, and may have effects.
; CHECK-LABEL: define {{.*}} @function(
; CHECK-NOT: <{{[0-9]+}} x
; CHECK: ret
; WHY: in function: did not vectorize a loop: it has a call
define void @function(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %old = load i32, ptr %from
  %new = call i32 @unknown(i32 %old, i32 3)
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %new, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
