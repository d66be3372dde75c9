; RUN: %jlm -O1 --shuffle=1 %s | FileCheck %s
; CHECK: call void @llvm.va_start
; CHECK-NEXT: %skipped = va_arg
; CHECK-NEXT: %wanted = va_arg
; CHECK-NEXT: call void @llvm.va_end
define i32 @second(...) {
  %list = alloca ptr
  call void @llvm.va_start(ptr %list)
  %skipped = va_arg ptr %list, i32
  %wanted = va_arg ptr %list, i32
  call void @llvm.va_end(ptr %list)
  ret i32 %wanted
}
