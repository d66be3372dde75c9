; RUN: %jlm -O0 %s | FileCheck %s
; CHECK: call void @scribble
define internal void @scribble(ptr byval(<vscale x 4 x i32>) %own) alwaysinline {
  store i32 1, ptr %own
  ret void
}

define void @f(ptr %original) {
  call void @scribble(ptr byval(<vscale x 4 x i32>) %original)
  ret void
}
