; RUN: %jlm -O1 %s | FileCheck %s
; CHECK: store <vscale x 4 x i32> splat (i32 1), ptr %p
; CHECK: store <4 x i32> zeroinitializer, ptr %p
; CHECK: getelementptr <vscale x 4 x i32>, ptr %p, i64 1
; CHECK: load i32
define i32 @f(ptr %p, <vscale x 4 x i32> %v) {
  store <vscale x 4 x i32> splat (i32 1), ptr %p
  store <4 x i32> zeroinitializer, ptr %p
  %next = getelementptr <vscale x 4 x i32>, ptr %p, i64 1
  %fixed = getelementptr i8, ptr %p, i64 32
  store i32 2, ptr %fixed
  store <vscale x 4 x i32> %v, ptr %next
  %value = load i32, ptr %fixed
  ret i32 %value
}
