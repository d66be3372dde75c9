; RUN: %jlm --passes=forward-loads %s | FileCheck %s
declare void @may_exit() memory(none)

; CHECK-LABEL: @both_arms(
; CHECK-NOT: load
; CHECK: phi i32
; CHECK-NOT: load
define i32 @both_arms(i1 %c, ptr %p) {
entry:
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p
  br label %join
right:
  store i32 2, ptr %p
  br label %join
join:
  %value = load i32, ptr %p
  ret i32 %value
}

; Where nothing is stored, the address may be bad and the call may never return.
; CHECK-LABEL: @behind_a_call(
; CHECK-NOT: load
; CHECK: call void @may_exit
; CHECK: load i32, ptr %p
define i32 @behind_a_call(i1 %c, ptr %p) {
entry:
  br i1 %c, label %left, label %join
left:
  store i32 1, ptr %p
  br label %join
join:
  call void @may_exit()
  %value = load i32, ptr %p
  ret i32 %value
}
