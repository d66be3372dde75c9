; RUN: %jlm --passes=normalize %s | FileCheck %s
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

; CHECK-LABEL: @plain(
; CHECK-NEXT: [[BYTES:%.*]] = load i32, ptr %source, align 1
; CHECK-NEXT: store i32 [[BYTES]], ptr %target, align 2
define void @plain(ptr %target, ptr %source) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 2 %target, ptr %source, i64 4, i1 false)
  ret void
}

; CHECK-LABEL: @volatile(
; CHECK-NEXT: call void @llvm.memcpy
define void @volatile(ptr %target, ptr %source) {
  call void @llvm.memcpy.p0.p0.i64(ptr %target, ptr %source, i64 4, i1 true)
  ret void
}
