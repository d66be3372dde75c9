; RUN: %jlm --passes=simplify,partial-redundancies %s | FileCheck %s

declare void @see(i32)

; The flag does not hold for the later use.
; CHECK-LABEL: @after_an_arm(
; CHECK-COUNT-2: = mul i32 %a, %b
; CHECK: [[BOTH:%.*]] = phi i32
; CHECK-NEXT: ret i32 [[BOTH]]
define i32 @after_an_arm(i1 %c, i32 %a, i32 %b) {
  br i1 %c, label %then, label %done
then:
  %early = mul nsw i32 %a, %b
  call void @see(i32 %early)
  br label %done
done:
  %late = mul i32 %a, %b
  ret i32 %late
}

; CHECK-LABEL: @around_a_loop(
; CHECK: fmul double %start, %start
; CHECK: phi
; CHECK: fmul
; CHECK-NOT: fmul
define double @around_a_loop(double %start, double %c) {
entry:
  br label %loop
loop:
  %x = phi double [ %start, %entry ], [ %next, %loop ]
  %square = fmul double %x, %x
  %next = fadd double %square, %c
  %size = fmul double %next, %next
  %small = fcmp olt double %size, 4.0
  br i1 %small, label %loop, label %done
done:
  ret double %next
}

; The division may trap, and must stay after the call.
; CHECK-LABEL: @may_trap(
; CHECK: call void @see(i32 0)
; CHECK-NEXT: udiv
define i32 @may_trap(i1 %c, i32 %a, i32 %b) {
  br i1 %c, label %then, label %done
then:
  %early = udiv i32 %a, %b
  call void @see(i32 %early)
  br label %done
done:
  call void @see(i32 0)
  %late = udiv i32 %a, %b
  ret i32 %late
}
