; RUN: (echo 'target datalayout = "e"'; cat %s) | %jlm --passes=split-allocas,normalize - | FileCheck %s -DFIRST=4 -DBOTH=513
; RUN: (echo 'target datalayout = "E"'; cat %s) | %jlm --passes=split-allocas,normalize - | FileCheck %s -DFIRST=3 -DBOTH=258
; CHECK: ret i8 [[FIRST]]
define i8 @part_of_a_store() {
  %pair = alloca i16
  store i16 u0x0304, ptr %pair
  %first = load i8, ptr %pair
  ret i8 %first
}

; CHECK: ret i16 [[BOTH]]
define i16 @two_stores() {
  %pair = alloca i16
  %second = getelementptr i8, ptr %pair, i64 1
  store i8 1, ptr %pair
  store i8 2, ptr %second
  %both = load i16, ptr %pair
  ret i16 %both
}
