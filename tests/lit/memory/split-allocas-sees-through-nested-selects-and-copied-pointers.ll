; RUN: %jlm --passes=split-allocas,normalize -S %s | FileCheck %s

declare void @keep(ptr)

; CHECK-LABEL: @clamp(
; CHECK-NOT: alloca
define i32 @clamp(i32 %x, ptr %low, ptr %high, i1 %c, i1 %d) {
  %a = alloca i32
  store i32 %x, ptr %a
  %max = select i1 %c, ptr %low, ptr %a
  %min = select i1 %d, ptr %high, ptr %max
  %v = load i32, ptr %min
  ret i32 %v
}

; CHECK-LABEL: @escapes(
; CHECK: alloca
define void @escapes(i32 %x, ptr %low, ptr %high, i1 %c, i1 %d) {
  %a = alloca i32
  store i32 %x, ptr %a
  %max = select i1 %c, ptr %low, ptr %a
  %min = select i1 %d, ptr %high, ptr %max
  call void @keep(ptr %min)
  ret void
}

; CHECK-LABEL: @copied(
; CHECK-NEXT: ret ptr %p
define ptr @copied(ptr %p) {
  %from = alloca ptr
  %to = alloca ptr
  store ptr %p, ptr %from
  %bits = load i64, ptr %from
  store i64 %bits, ptr %to
  %q = load ptr, ptr %to
  ret ptr %q
}
