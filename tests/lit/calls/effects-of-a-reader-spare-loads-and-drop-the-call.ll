; RUN: %jlm --passes=infer-effects,normalize %s | FileCheck %s
define i32 @reader(ptr %p) {
  %own = alloca i32
  %value = load i32, ptr %p
  store i32 %value, ptr %own
  ret i32 %value
}

; CHECK-LABEL: @result_unused(
; CHECK-NEXT: ret void
define void @result_unused(ptr %p) {
  %unused = call i32 @reader(ptr %p)
  ret void
}

; The first store is read, and so not dead.
; CHECK-LABEL: @between_accesses(
; CHECK-NEXT: store i32 1
; CHECK-NEXT: call i32 @reader
; CHECK-NEXT: store i32 %read
; CHECK-NEXT: ret i32 1
define i32 @between_accesses(ptr %p) {
  store i32 1, ptr %p
  %read = call i32 @reader(ptr %p)
  %value = load i32, ptr %p
  store i32 %read, ptr %p
  ret i32 %value
}
