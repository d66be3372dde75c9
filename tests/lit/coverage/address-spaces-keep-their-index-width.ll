; RUN: %jlm -O1 %s | FileCheck %s
; CHECK: alloca i32, align 4, addrspace(5)
; CHECK: getelementptr i8, ptr addrspace(3) %shared, i16 8
; CHECK: addrspacecast ptr addrspace(5) %local to ptr
target datalayout = "e-p3:16:16-p5:32:32-A5"

define void @f(ptr addrspace(3) %shared) {
  %local = alloca i32, addrspace(5)
  %slot = getelementptr i32, ptr addrspace(3) %shared, i64 2
  %flat = addrspacecast ptr addrspace(5) %local to ptr
  store ptr %flat, ptr addrspace(3) %slot
  ret void
}
