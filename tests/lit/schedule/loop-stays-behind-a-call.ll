; The loop ends only for the even limits that the call lets through.
; RUN: for seed in $(seq 6); do %jlm -O1 --shuffle=$seed %s | FileCheck %s || exit; done
; CHECK: call void @exit_if_odd
; CHECK: br i1
declare void @exit_if_odd(i32)

define i32 @f(i32 %limit) mustprogress {
entry:
  call void @exit_if_odd(i32 %limit)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 2
  %more = icmp ne i32 %next, %limit
  br i1 %more, label %loop, label %done
done:
  ret i32 %i
}
