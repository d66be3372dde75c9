; RUN: %jlm --passes=arguments %s | FileCheck %s
@table = global ptr @in_a_table
declare void @register(ptr)
declare void @target(i32)

; CHECK: @public(i32 %x)
define void @public(i32 %x) {
  ret void
}

; CHECK: @in_a_table(i32 %x)
define internal void @in_a_table(i32 %x) {
  ret void
}

; CHECK: @passed_on(i32 %x)
define internal void @passed_on(i32 %x) {
  ret void
}

; CHECK: @variadic(i32 %x, ...)
define internal void @variadic(i32 %x, ...) {
  ret void
}

; CHECK: @called_as_another_type(i32 %x)
define internal void @called_as_another_type(i32 %x) {
  ret void
}

; CHECK: @jumps(i32 %x)
define internal void @jumps(i32 %x) {
  musttail call void @target(i32 0)
  ret void
}

; CHECK: @jumped_to(i32 %x)
define internal void @jumped_to(i32 %x) {
  ret void
}

define void @f(i32 %x) {
  call void @public(i32 1)
  call void @in_a_table(i32 1)
  call void @passed_on(i32 1)
  call void @register(ptr @passed_on)
  call void (i32, ...) @variadic(i32 1, i32 2)
  call void @called_as_another_type()
  call void @jumps(i32 1)
  musttail call void @jumped_to(i32 1)
  ret void
}
