; RUN: %jlm -O1 --shuffle=1 %s | FileCheck %s
; CHECK: store volatile i32 1, ptr %local
; CHECK-NEXT: store volatile i32 1, ptr %local
; CHECK-NEXT: load volatile i32, ptr @constant
; CHECK-NEXT: call void @llvm.memset
; CHECK-NEXT: load volatile i32, ptr %local
@constant = constant i32 1

define void @f(ptr %p) {
  %local = alloca i32
  store volatile i32 1, ptr %local
  store volatile i32 1, ptr %local
  load volatile i32, ptr @constant
  call void @llvm.memset(ptr %p, i8 0, i64 4, i1 true)
  load volatile i32, ptr %local
  ret void
}
