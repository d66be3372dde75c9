; RUN: %jlm -O1 --shuffle=1 %s | FileCheck %s
; CHECK: store i32 1, ptr %local
; CHECK-NEXT: call i32 @setjmp
; CHECK-NEXT: load i32, ptr %local
declare i32 @setjmp(ptr) returns_twice memory(argmem: write) nounwind willreturn
declare void @change_and_jump(ptr, ptr, i32)

define void @f(ptr %buffer) {
  %local = alloca i32
  store i32 1, ptr %local
  call i32 @setjmp(ptr %buffer)
  %value = load i32, ptr %local
  call void @change_and_jump(ptr %buffer, ptr %local, i32 %value)
  ret void
}
