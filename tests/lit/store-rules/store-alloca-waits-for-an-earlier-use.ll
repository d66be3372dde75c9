; RUN: %counts %s | grep -w '0 NormalizeStoreAlloca'
; RUN: %jlm --shuffle=1 %s | FileCheck %s
; CHECK: call void @use
; CHECK-NEXT: store i32 1
; CHECK-NEXT: call void @use
declare void @use(ptr)

define void @f() {
  %local = alloca i32
  call void @use(ptr %local)
  store i32 1, ptr %local
  call void @use(ptr %local)
  ret void
}
