; RUN: %jlm --passes=arguments %s | FileCheck %s --implicit-check-not=argmem
; CHECK: store i32 1, ptr @g
@g = global i32 0

define internal void @set(ptr %p) memory(argmem: write) {
  store i32 1, ptr %p
  ret void
}

define void @f() {
  call void @set(ptr @g) memory(argmem: write)
  ret void
}
