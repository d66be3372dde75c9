; RUN: %jlm %s | FileCheck %s --implicit-check-not='call i32'
; CHECK: call i32 @may_hang
; CHECK: call i32 @may_throw
; CHECK: call i32 @writes
declare i32 @harmless() memory(read) nounwind willreturn
declare i32 @may_hang() memory(none) nounwind
declare i32 @may_throw() memory(none) willreturn
declare i32 @writes() memory(inaccessiblemem: write) nounwind willreturn

define void @f() {
  call i32 @harmless()
  call i32 @may_hang()
  call i32 @may_throw()
  call i32 @writes()
  ret void
}
