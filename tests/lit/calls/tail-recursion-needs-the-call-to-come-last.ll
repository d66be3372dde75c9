; RUN: %jlm --passes=tail-recursion %s | FileCheck %s
declare void @visit(i32)

; CHECK-LABEL: define {{.*}} @last(
; CHECK-NOT: call void @last
; CHECK: phi i32
; CHECK-NOT: call void @last
define void @last(i32 %n) {
entry:
  %stop = icmp eq i32 %n, 0
  br i1 %stop, label %done, label %recur
recur:
  %less = sub i32 %n, 1
  call void @visit(i32 %n)
  call void @last(i32 %less)
  br label %done
done:
  ret void
}

; The visits come on the way back, so a loop would reverse them.
; CHECK-LABEL: define {{.*}} @first(
; CHECK: call void @first(
; CHECK-NEXT: call void @visit(
define void @first(i32 %n) {
entry:
  %stop = icmp eq i32 %n, 0
  br i1 %stop, label %done, label %recur
recur:
  %less = sub i32 %n, 1
  call void @first(i32 %less)
  call void @visit(i32 %n)
  br label %done
done:
  ret void
}
