; RUN: %jlm -O2 --internalize %s | FileCheck %s --implicit-check-not=@ordinary
target triple = "x86_64-pc-linux-gnu"

module asm "call from_module_assembly"

; CHECK: @marked = global
@marked = global i32 0
@ordinary = global i32 0
@llvm.used = appending global [1 x ptr] [ptr @marked], section "llvm.metadata"

; The C++ library must call this one too.
; CHECK: define ptr @_Znwm
define ptr @_Znwm(i64 %size) {
  ret ptr null
}

; The code generator may call it.
; CHECK: define i128 @__multi3
define i128 @__multi3(i128 %x, i128 %y) {
  ret i128 0
}

; CHECK: define void @from_module_assembly
define void @from_module_assembly() {
  ret void
}

; CHECK: define void @from_inline_assembly
define void @from_inline_assembly() {
  ret void
}

define i32 @main() {
  call void asm sideeffect "call from_inline_assembly@PLT", ""()
  ret i32 0
}
