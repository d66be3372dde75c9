; RUN: %jlm %s | FileCheck %s --implicit-check-not='store i'
; CHECK: store i64 2
define void @f(ptr %p) {
  store i16 1, ptr %p
  store i64 2, ptr %p
  ret void
}
