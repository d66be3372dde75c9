; RUN: %jlm -O1 --shuffle=1 %s | FileCheck %s
; CHECK: musttail call i32 @left
; CHECK-NEXT: ret i32
; CHECK: musttail call i32 @right
; CHECK-NEXT: ret i32
; CHECK: musttail call void (ptr, ...) %target(ptr %target, ...)
declare i32 @left(i32) memory(none) nounwind willreturn
declare i32 @right(i32)

define i32 @choose(i32 %x) {
  switch i32 %x, label %neither [
    i32 0, label %go_left
    i32 1, label %go_right
  ]
go_left:
  %l = musttail call i32 @left(i32 %x)
  ret i32 %l
go_right:
  %r = musttail call i32 @right(i32 %x)
  ret i32 %r
neither:
  ret i32 0
}

define void @thunk(ptr %target, ...) {
  musttail call void (ptr, ...) %target(ptr %target, ...)
  ret void
}
