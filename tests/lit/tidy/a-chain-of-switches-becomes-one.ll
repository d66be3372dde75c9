; RUN: %jlm --passes=tidy-blocks -S %s | FileCheck %s

declare void @use(i32)

; The first case of the second switch is never taken.
; CHECK-LABEL: @chain(
; CHECK-NEXT: switch i32 %x, label {{.*}} [
; CHECK-NEXT: i32 1, label
; CHECK-NEXT: i32 2, label
; CHECK-NEXT: i32 3, label
; CHECK-NEXT: ]
; CHECK-NOT: switch
define i32 @chain(i32 %x) {
entry:
  %first = icmp eq i32 %x, 1
  br i1 %first, label %one, label %rest
rest:
  switch i32 %x, label %end [ i32 1, label %other
                              i32 2, label %other
                              i32 3, label %three ]
one:
  call void @use(i32 1)
  br label %end
other:
  call void @use(i32 2)
  br label %end
three:
  br label %end
end:
  %r = phi i32 [ 10, %one ], [ 20, %other ], [ 30, %three ], [ 40, %rest ]
  ret i32 %r
}

; The default takes the weights of the cases that lead to it.
; CHECK-LABEL: @weighted(
; CHECK: ], !prof ![[WEIGHTS:[0-9]+]]
; CHECK: ![[WEIGHTS]] = !{!"branch_weights", i32 1001, i32 40, i32 30}
define void @weighted(i32 %x) {
entry:
  switch i32 %x, label %default [ i32 1, label %same
                                  i32 2, label %two
                                  i32 3, label %three ], !prof !0
default:
  call void @use(i32 0)
  ret void
same:
  call void @use(i32 0)
  ret void
two:
  call void @use(i32 2)
  ret void
three:
  call void @use(i32 3)
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 1000, i32 30, i32 40}
