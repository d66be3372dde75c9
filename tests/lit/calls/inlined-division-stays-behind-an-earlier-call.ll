; A call that promises to return does so only where it is reached.
; RUN: for seed in 1 2 3 4 5 6 7 8; do %jlm --passes=infer-effects,hoist,inline,hoist --shuffle=$seed %s | FileCheck %s || exit 1; done
; CHECK-LABEL: define i32 @f
; CHECK-NOT: sdiv
; CHECK: call void @exit_if_zero
declare void @exit_if_zero(i32)

define i32 @divide(i32 %x, i32 %y) {
  %quotient = sdiv i32 %x, %y
  ret i32 %quotient
}

define i32 @f(i32 %x, i32 %y, i32 %n) mustprogress {
entry:
  call void @exit_if_zero(i32 %y)
  br label %loop
loop:
  %sum = phi i32 [ 0, %entry ], [ %next, %loop ]
  %quotient = call i32 @divide(i32 %x, i32 %y)
  %next = add i32 %sum, %quotient
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}
