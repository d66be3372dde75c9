; LLVM refuses `readonly` beside `writable`, also where the body writes nothing.
; RUN: %jlm --passes=infer-effects -S %s | FileCheck %s

; CHECK: define void @empty_result(ptr writable sret(i8) captures(none) %result, ptr readonly captures(none) %this)
define void @empty_result(ptr writable sret(i8) %result, ptr %this) {
  ret void
}

define void @caller(ptr %result, ptr %this) {
  call void @empty_result(ptr writable sret(i8) %result, ptr %this)
  ret void
}
