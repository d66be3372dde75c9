; RUN: %jlm %s | FileCheck %s
; CHECK: ret i16 30
@table = constant { i8, [3 x i16] } { i8 1, [3 x i16] [i16 10, i16 20, i16 30] }

define i16 @f() {
  %value = load i16, ptr getelementptr (i8, ptr @table, i64 6)
  ret i16 %value
}
