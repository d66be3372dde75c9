; RUN: %jlm --passes=tidy-blocks -S %s | FileCheck %s

declare void @use(i32)

; CHECK-LABEL: @unchanged(
; CHECK: load
; CHECK-NOT: load
; CHECK: add i32 %a, %a
define i32 @unchanged(ptr %p, i1 %c) {
  %a = load i32, ptr %p
  br i1 %c, label %leave, label %stay
leave:
  call void @use(i32 %a)
  ret i32 0
stay:
  %b = load i32, ptr %p
  %r = add i32 %a, %b
  ret i32 %r
}

; CHECK-LABEL: @written_on_one_way(
; CHECK-COUNT-2: load
define i32 @written_on_one_way(ptr %p, ptr %q, i1 %c) {
  %a = load i32, ptr %p
  br i1 %c, label %write, label %join
write:
  store i32 0, ptr %q
  br label %join
join:
  %b = load i32, ptr %p
  %r = add i32 %a, %b
  ret i32 %r
}

; CHECK-LABEL: @synchronized(
; CHECK-COUNT-3: load
define i32 @synchronized(ptr %p, ptr %flag) {
  %a = load i32, ptr %p
  %seen = load atomic i32, ptr %flag acquire, align 4
  %b = load i32, ptr %p
  %r = add i32 %a, %b
  ret i32 %r
}
