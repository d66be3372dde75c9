; RUN: %counts %s | grep -w '0 NormalizeIOBarrierAllocaAddress'
; RUN: %jlm --emit=rvsdg %s | FileCheck %s
; CHECK-COUNT-4: iobarrier
declare void @use(ptr)

define void @f(ptr %unknown, i64 %index) {
  %local = alloca [4 x i32]
  %anywhere = getelementptr i32, ptr %local, i64 %index
  %straddling = getelementptr i8, ptr %local, i64 13
  %before = getelementptr i8, ptr %local, i64 -1
  store i32 1, ptr %unknown
  store i32 2, ptr %anywhere
  store i32 3, ptr %straddling, align 1
  store i32 4, ptr %before, align 1
  call void @use(ptr %local)
  ret void
}
