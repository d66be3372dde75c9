; RUN: %jlm --passes=tail-calls %s | FileCheck %s --implicit-check-not=' tail call'
declare void @use(ptr)
declare i32 @setjmp(ptr) returns_twice
declare void @llvm.va_start.p0(ptr)

; CHECK-LABEL: @empty(
; CHECK: tail call void @use(ptr null)
define void @empty(ptr %p) {
  call void @use(ptr %p)
  call void @use(ptr null)
  ret void
}

define void @local() {
  %local = alloca i32
  call void @use(ptr %local)
  ret void
}

define void @dynamic(i64 %n) {
  %local = alloca i32, i64 %n
  call void @use(ptr %local)
  ret void
}

define void @copied(ptr byval(i64) %copy) {
  call void @use(ptr %copy)
  ret void
}

define void @variadic(ptr %list, ...) {
  call void @llvm.va_start.p0(ptr %list)
  call void @use(ptr %list)
  ret void
}

define void @jump_target(ptr %buffer) {
  %again = call i32 @setjmp(ptr %buffer)
  call void @use(ptr %buffer)
  ret void
}

define void @forbidden(ptr %p) {
  notail call void @use(ptr %p)
  ret void
}
