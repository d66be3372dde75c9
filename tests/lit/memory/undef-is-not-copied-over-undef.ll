; RUN: %jlm --passes=normalize -S %s | FileCheck %s

declare void @use(ptr)

; CHECK-LABEL: @fresh(
; CHECK-NOT: @llvm.mem
; CHECK: call void @use
define void @fresh() {
  %temporary = alloca [4096 x i8]
  %buffer = alloca [4096 x i8]
  call void @llvm.memset.p0.i64(ptr %temporary, i8 undef, i64 4096, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %buffer, ptr %temporary, i64 4096, i1 false)
  call void @use(ptr %buffer)
  ret void
}

; The bytes that are there may be poison.
; CHECK-LABEL: @written(
; CHECK: @llvm.memset
define void @written() {
  %buffer = alloca [4096 x i8]
  call void @use(ptr %buffer)
  call void @llvm.memset.p0.i64(ptr %buffer, i8 undef, i64 4096, i1 false)
  call void @use(ptr %buffer)
  ret void
}
