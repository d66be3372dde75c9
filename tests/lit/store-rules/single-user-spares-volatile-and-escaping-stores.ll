; RUN: %counts %s | grep -w '0 normalizeStoreAllocaSingleUser'
; RUN: %jlm -O1 %s | FileCheck %s
; CHECK: store volatile i32 1, ptr %kept
; CHECK: store ptr %escaping, ptr %out
define void @f(ptr %out) {
  %kept = alloca i32
  %escaping = alloca i32
  store volatile i32 1, ptr %kept
  store ptr %escaping, ptr %out
  ret void
}
