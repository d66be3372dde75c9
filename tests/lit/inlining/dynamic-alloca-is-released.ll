; RUN: %jlm -O1 %s | FileCheck %s
; CHECK: [[STACK:%.*]] = call ptr @llvm.stacksave
; CHECK-NEXT: alloca i8, i64 %size
; CHECK-NEXT: call void @use
; CHECK-NEXT: call void @llvm.stackrestore.p0(ptr [[STACK]])
declare void @use(ptr)

define internal void @scratch(i64 %size) alwaysinline {
  %buffer = alloca i8, i64 %size
  call void @use(ptr %buffer)
  ret void
}

define void @f(i64 %size) {
  call void @scratch(i64 %size)
  ret void
}
