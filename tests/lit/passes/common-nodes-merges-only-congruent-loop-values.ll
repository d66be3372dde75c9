; RUN: %jlm --passes=common-nodes,dead-nodes %s | FileCheck %s
; CHECK: call i1 @use(i32 [[TWIN:%[a-z]+]], i32 [[TWIN]], i32 %faster)
declare i1 @use(i32, i32, i32)

define void @f() {
entry:
  br label %loop
loop:
  %one = phi i32 [ 0, %entry ], [ %one.next, %loop ]
  %twin = phi i32 [ 0, %entry ], [ %twin.next, %loop ]
  %faster = phi i32 [ 0, %entry ], [ %faster.next, %loop ]
  %one.next = add i32 %one, 1
  %twin.next = add i32 %twin, 1
  %faster.next = add i32 %faster, 2
  %more = call i1 @use(i32 %one, i32 %twin, i32 %faster)
  br i1 %more, label %loop, label %done
done:
  ret void
}
