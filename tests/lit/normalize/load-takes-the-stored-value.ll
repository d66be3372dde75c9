; RUN: %jlm %s | FileCheck %s --implicit-check-not='= load'
; CHECK: ret i32 %x
define i32 @past_a_neighbour(ptr %p, i32 %x) {
  %neighbour = getelementptr i32, ptr %p, i64 1
  store i32 %x, ptr %p
  store i32 0, ptr %neighbour
  %value = load i32, ptr %p
  ret i32 %value
}

; CHECK: bitcast float %x to i32
define i32 @as_another_type(ptr %p, float %x) {
  store float %x, ptr %p
  %value = load i32, ptr %p
  ret i32 %value
}
