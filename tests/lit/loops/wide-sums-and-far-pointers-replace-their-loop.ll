; RUN: %jlm -O2 -S %s | FileCheck %s --implicit-check-not=phi
; RUN: %jlm -O0 --run --check-facts %s
; RUN: %jlm -O2 --run --check-facts %s

target datalayout = "e-p1:32:32"

; CHECK-LABEL: @wide(
; CHECK: mul i128
define i128 @wide(i32 %n, i128 %step) noinline {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum = phi i128 [1, %entry], [%more, %loop]
  %some = add i128 %sum, %step
  %more = add i128 %some, 18446744073709551616
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i128 %more
}

; CHECK-LABEL: @far(
; CHECK: getelementptr i8, ptr addrspace(1) %p, i32
define ptr addrspace(1) @far(i32 %n, ptr addrspace(1) %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %at = phi ptr addrspace(1) [%p, %entry], [%after, %loop]
  %after = getelementptr i32, ptr addrspace(1) %at, i32 3
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret ptr addrspace(1) %after
}

define i32 @main(i32 %one) {
  %five = add i32 %one, 4
  %sum = call i128 @wide(i32 %five, i128 -2)
  %isWrong = icmp ne i128 %sum, 92233720368547758071
  %status = zext i1 %isWrong to i32
  ret i32 %status
}
