; RUN: %jlm --passes=normalize %s | FileCheck %s
@target = global i32 0
@record = constant { i8, i32, ptr, [2 x i16] } { i8 1, i32 2, ptr @target, [2 x i16] [i16 3, i16 4] }
@replaceable = weak constant i32 1

; CHECK: ret ptr @target
define ptr @address() {
  %value = load ptr, ptr getelementptr (i8, ptr @record, i64 8)
  ret ptr %value
}

; CHECK: ret i32 262147
define i32 @two_elements() {
  %value = load i32, ptr getelementptr (i8, ptr @record, i64 16)
  ret i32 %value
}

; CHECK: ret i32 %half_an_address
define i32 @part_of_an_address() {
  %half_an_address = load i32, ptr getelementptr (i8, ptr @record, i64 8)
  ret i32 %half_an_address
}

; CHECK: ret i32 %outside
define i32 @past_the_end() {
  %outside = load i32, ptr getelementptr (i8, ptr @record, i64 24)
  ret i32 %outside
}

; CHECK: ret i32 %unknown
define i32 @weak() {
  %unknown = load i32, ptr @replaceable
  ret i32 %unknown
}
