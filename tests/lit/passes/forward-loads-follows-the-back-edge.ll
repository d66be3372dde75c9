; RUN: %jlm --passes=invariant-values,simplify,forward-loads,simplify -S %s | FileCheck %s

; CHECK-LABEL: @least(
; CHECK: load i32
; CHECK: phi i32
; CHECK: load i32
; CHECK-NOT: load
; CHECK: ret
define i64 @least(ptr %a, ptr noalias %trace, i64 %n) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i64 [1, %entry], [%next, %loop]
  %best = phi i64 [0, %entry], [%chosen, %loop]
  %here = getelementptr i32, ptr %a, i64 %i
  %there = getelementptr i32, ptr %a, i64 %best
  %x = load i32, ptr %here
  %y = load i32, ptr %there
  %isLess = icmp slt i32 %x, %y
  %chosen = select i1 %isLess, i64 %i, i64 %best
  store i32 %y, ptr %trace
  %next = add i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i64 %chosen
}

; The store may change the best element.
; CHECK-LABEL: @overwritten(
; CHECK-NOT: load
; CHECK: phi
; CHECK-COUNT-2: load i32
define i64 @overwritten(ptr %a, ptr %trace, i64 %n) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i64 [1, %entry], [%next, %loop]
  %best = phi i64 [0, %entry], [%chosen, %loop]
  %here = getelementptr i32, ptr %a, i64 %i
  %there = getelementptr i32, ptr %a, i64 %best
  %x = load i32, ptr %here
  %y = load i32, ptr %there
  %isLess = icmp slt i32 %x, %y
  %chosen = select i1 %isLess, i64 %i, i64 %best
  store i32 %y, ptr %trace
  %next = add i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i64 %chosen
}
