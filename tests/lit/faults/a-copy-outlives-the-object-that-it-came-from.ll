; RUN: %jlm -O2 -S %s | FileCheck %s

declare void @fill(ptr, ptr)
declare void @take(ptr byval([8 x i64]) align 8)

; CHECK: @llvm.memcpy{{.*}} %copy
; CHECK: @take({{.*}} %copy)
define void @f(i1 %c) {
  %a = alloca [8 x i64]
  %b = alloca [8 x i64]
  %copy = alloca [8 x i64]
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @fill(ptr %a, ptr %b)
  %chosen = select i1 %c, ptr %a, ptr %b
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %copy, ptr align 8 %chosen, i64 64, i1 false)
  call void @llvm.lifetime.end.p0(ptr %b)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @take(ptr byval([8 x i64]) align 8 %copy)
  ret void
}
