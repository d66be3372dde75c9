; After inlining, the argument points into the frame that the call is in.
; RUN: %jlm -O0 %s | FileCheck %s --implicit-check-not='tail call'
; CHECK: call void @use(ptr %local)
declare void @use(ptr)

define internal void @forward(ptr %p) alwaysinline {
  musttail call void @use(ptr %p)
  ret void
}

define void @f() {
  %local = alloca i32
  call void @forward(ptr %local)
  ret void
}
