; RUN: %jlm --passes=forward-loads,dead-nodes -S %s | FileCheck %s

declare void @clobber()

; The way with the call leaves by another exit.
; CHECK-LABEL: @other_exit(
; CHECK-NOT: load
define i32 @other_exit(ptr %p, i1 %a, i1 %b) {
  store i32 1, ptr %p
  br i1 %a, label %inner, label %use
inner:
  br i1 %b, label %use, label %away
away:
  call void @clobber()
  br label %done
use:
  %v = load i32, ptr %p
  br label %done
done:
  %r = phi i32 [0, %away], [%v, %use]
  ret i32 %r
}

; CHECK-LABEL: @same_exit(
; CHECK: call void @clobber
; CHECK: load
define i32 @same_exit(ptr %p, i1 %a, i1 %b, i1 %c) {
  store i32 1, ptr %p
  br i1 %a, label %inner, label %use
inner:
  br i1 %b, label %use, label %away
away:
  call void @clobber()
  br i1 %c, label %use, label %done
use:
  %v = load i32, ptr %p
  br label %done
done:
  %r = phi i32 [0, %away], [%v, %use]
  ret i32 %r
}

; CHECK-LABEL: @last_iteration(
; CHECK: %byte = load
; CHECK-NOT: load
; CHECK: ret i8 %byte
define i8 @last_iteration(ptr %start) {
entry:
  br label %loop
loop:
  %p = phi ptr [%start, %entry], [%next, %loop]
  %next = getelementptr i8, ptr %p, i64 1
  %byte = load i8, ptr %next
  %more = icmp eq i8 %byte, 32
  br i1 %more, label %loop, label %done
done:
  %again = load i8, ptr %next
  ret i8 %again
}

; The last iteration has loaded the byte before.
; CHECK-LABEL: @one_past(
; CHECK: %again = load
define i8 @one_past(ptr %start) {
entry:
  br label %loop
loop:
  %p = phi ptr [%start, %entry], [%next, %loop]
  %next = getelementptr i8, ptr %p, i64 1
  %byte = load i8, ptr %p
  %more = icmp eq i8 %byte, 32
  br i1 %more, label %loop, label %done
done:
  %again = load i8, ptr %next
  ret i8 %again
}

; Only an iteration that repeats writes it.
; CHECK-LABEL: @earlier_iteration(
; CHECK: %v = load
define i32 @earlier_iteration(ptr %p, i32 %n) {
entry:
  store i32 -1, ptr %p
  br label %head
head:
  %i = phi i32 [0, %entry], [%next, %body]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  store i32 %i, ptr %p
  %next = add i32 %i, 1
  br label %head
done:
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @chosen_address(
; CHECK-NOT: load
define i32 @chosen_address(ptr %p, ptr %q, i1 %c) {
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p
  br label %done
right:
  store i32 2, ptr %q
  br label %done
done:
  %chosen = phi ptr [%p, %left], [%q, %right]
  %v = load i32, ptr %chosen
  ret i32 %v
}

; CHECK-LABEL: @other_address(
; CHECK: load
define i32 @other_address(ptr %p, ptr %q, i1 %c) {
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p
  br label %done
right:
  store i32 2, ptr %q
  br label %done
done:
  %chosen = phi ptr [%q, %left], [%p, %right]
  %v = load i32, ptr %chosen
  ret i32 %v
}
