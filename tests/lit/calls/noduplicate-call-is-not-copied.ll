; RUN: %jlm -O2 %s | FileCheck %s
; CHECK: call void @barrier
; CHECK-NOT: call void @barrier
declare void @barrier() noduplicate

define internal void @wait() {
  call void @barrier()
  ret void
}

define void @f() {
  call void @wait()
  call void @wait()
  ret void
}
