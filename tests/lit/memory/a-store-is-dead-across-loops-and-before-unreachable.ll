; RUN: %jlm --passes=normalize -S %s | FileCheck %s

@sink = global i32 0
declare void @keep(ptr)

; CHECK-LABEL: @unread(
; CHECK-NOT: store
define void @unread(i64 %n) {
entry:
  %a = alloca [8 x i32]
  call void @keep(ptr %a)
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  store i32 1, ptr %a
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @read_by_the_next_iteration(
; CHECK: store i32 1
define void @read_by_the_next_iteration(i64 %n) {
entry:
  %a = alloca [8 x i32]
  call void @keep(ptr %a)
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %old = load i32, ptr %a
  store i32 %old, ptr @sink
  store i32 1, ptr %a
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The second store covers the first only in the last iteration.
; CHECK-LABEL: @another_element_each_time(
; CHECK: store i32 1
define void @another_element_each_time(i64 %n) {
entry:
  %a = alloca [8 x i32]
  call void @keep(ptr %a)
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %at
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  store i32 2, ptr %at
  call void @keep(ptr %a)
  ret void
}

; CHECK-LABEL: @ends(
; CHECK-NEXT: store i32 1
; CHECK-NEXT: call
; CHECK-NEXT: unreachable
define void @ends() {
  store i32 1, ptr @sink
  call void @keep(ptr null)
  store i32 2, ptr @sink
  unreachable
}
