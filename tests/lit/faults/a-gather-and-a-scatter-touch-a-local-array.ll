; RUN: %jlm -O2 -S %s | FileCheck %s

; CHECK-LABEL: @gathers(
; CHECK: store i32 42
; CHECK: @llvm.masked.gather
define <2 x i32> @gathers(<2 x i64> %indices) {
  %local = alloca [4 x i32]
  store i32 42, ptr %local
  %addresses = getelementptr i32, ptr %local, <2 x i64> %indices
  %lanes = call <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr> align 4 %addresses, <2 x i1> splat (i1 true), <2 x i32> poison)
  ret <2 x i32> %lanes
}

; CHECK-LABEL: @scatters(
; CHECK: @llvm.masked.scatter
; CHECK-NEXT: load i32
define i32 @scatters(<2 x i64> %indices) {
  %local = alloca [4 x i32]
  store i32 42, ptr %local
  %addresses = getelementptr i32, ptr %local, <2 x i64> %indices
  call void @llvm.masked.scatter.v2i32.v2p0(<2 x i32> splat (i32 7), <2 x ptr> align 4 %addresses, <2 x i1> splat (i1 true))
  %first = load i32, ptr %local
  ret i32 %first
}
