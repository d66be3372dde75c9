; RUN: %jlm -O1 --shuffle=1 %s | FileCheck %s
; CHECK-DAG: alloca swifterror ptr
; CHECK-DAG: alloca inalloca i32
declare swiftcc void @may_fail(ptr swifterror)
declare void @take(ptr inalloca(i32))

define ptr @f() {
  %error = alloca swifterror ptr
  %argument = alloca inalloca i32
  store ptr null, ptr %error
  call swiftcc void @may_fail(ptr swifterror %error)
  call void @take(ptr inalloca(i32) %argument)
  %result = load ptr, ptr %error
  ret ptr %result
}
