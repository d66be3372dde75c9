; RUN: %jlm --passes=split-allocas,normalize %s | FileCheck %s --implicit-check-not='= alloca'
; CHECK-LABEL: @field(
; CHECK: [[FIELD:%.*]] = extractvalue { i8, i32 } %whole, 1
; CHECK: ret i32 [[FIELD]]
define i32 @field({ i8, i32 } %whole) {
  %local = alloca { i8, i32 }
  store { i8, i32 } %whole, ptr %local
  %address = getelementptr i8, ptr %local, i64 4
  %field = load i32, ptr %address
  ret i32 %field
}

; CHECK-LABEL: @lane(
; CHECK: [[LANE:%.*]] = extractelement <4 x float> %whole, i32 2
; CHECK: ret float [[LANE]]
define float @lane(<4 x float> %whole) {
  %local = alloca <4 x float>
  store <4 x float> %whole, ptr %local
  %a = load float, ptr %local
  %address = getelementptr float, ptr %local, i64 2
  %lane = load float, ptr %address
  %second = getelementptr float, ptr %local, i64 1
  %b = load float, ptr %second
  ret float %lane
}
