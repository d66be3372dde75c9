; RUN: %jlm --passes=remove-barriers,dead-nodes --emit=rvsdg %s | FileCheck %s
@defined = global [2 x i32] zeroinitializer
@absent = extern_weak global [2 x i32]

; CHECK-LABEL: @within: ptr = lambda
; CHECK-NOT: iobarrier
define i32 @within() {
  %value = load i32, ptr getelementptr (i32, ptr @defined, i64 1)
  ret i32 %value
}

; CHECK-LABEL: @beyond: ptr = lambda
; CHECK: iobarrier
define i64 @beyond() {
  %value = load i64, ptr getelementptr (i32, ptr @defined, i64 1)
  ret i64 %value
}

; CHECK-LABEL: @may_be_null: ptr = lambda
; CHECK: iobarrier
define i32 @may_be_null() {
  %value = load i32, ptr @absent
  ret i32 %value
}
