; RUN: %jlm --passes=likely-targets %s | FileCheck %s

define internal void @clear(ptr %p) {
  store i32 0, ptr %p
  ret void
}

define internal void @set(ptr %p) {
  store i32 1, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}} @in_the_loop(
; CHECK-DAG: call void @clear(
; CHECK-DAG: call void @set(
define void @in_the_loop(i1 %c, ptr %p, i64 %n) {
entry:
  %action = select i1 %c, ptr @clear, ptr @set
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  call void %action(ptr %p)
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A call that runs once does not repay the tests.
; CHECK-LABEL: define {{.*}} @after_the_loop(
; CHECK-NOT: call void @
; CHECK: call void %action(
; CHECK-NOT: call void @
define void @after_the_loop(i1 %c, ptr %p, i64 %n) {
entry:
  %action = select i1 %c, ptr @clear, ptr @set
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  call void %action(ptr %p)
  ret void
}
