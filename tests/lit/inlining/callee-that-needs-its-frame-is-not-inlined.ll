; RUN: %counts -O0 %s | grep -w '0 always-inline'
declare i32 @setjmp(ptr) returns_twice

define void @variadic(ptr %list, ...) alwaysinline {
  call void @llvm.va_start(ptr %list)
  ret void
}

define void @jump_target(ptr %buffer) alwaysinline {
  call i32 @setjmp(ptr %buffer)
  ret void
}

define void @f(ptr %p) {
  call void (ptr, ...) @variadic(ptr %p, i32 1)
  call void @jump_target(ptr %p)
  ret void
}
