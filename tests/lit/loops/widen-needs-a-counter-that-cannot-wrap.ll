; RUN: %jlm --passes=normalize,widen-counters,normalize %s | FileCheck %s

; CHECK-LABEL: @cannot_wrap
; CHECK: [[BOUND:%.*]] = sext i32 %n to i64
; CHECK: [[WIDE:%.*]] = phi i64
; CHECK-NOT: sext
; CHECK: call void @work(i64 [[WIDE]])
; CHECK: icmp slt i64 %{{.*}}, [[BOUND]]
define void @cannot_wrap(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = sext i32 %i to i64
  call void @work(i64 %index)
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @may_wrap
; CHECK: phi i32
; CHECK-NEXT: sext i32
define void @may_wrap(i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %index = sext i32 %i to i64
  call void @work(i64 %index)
  %next = add nuw i32 %i, 1
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

declare void @work(i64)
