; RUN: %jlm -O0 %s | FileCheck %s
; CHECK: [[COPY:%.*]] = alloca [4 x i64], align 16
; CHECK: call void @llvm.memcpy{{.*}}(ptr [[COPY]], ptr %original, i64 32,
; CHECK: store i64 1, ptr [[COPY]]
define internal void @scribble(ptr byval([4 x i64]) align 16 %own) alwaysinline {
  store i64 1, ptr %own
  ret void
}

define void @f(ptr %original) {
  call void @scribble(ptr byval([4 x i64]) align 16 %original)
  ret void
}
