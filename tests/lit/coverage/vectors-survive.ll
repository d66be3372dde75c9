; RUN: %jlm -O1 --shuffle=1 %s | FileCheck %s
; CHECK-DAG: shufflevector <2 x i32> %v, <2 x i32> <i32 1, i32 undef>, <2 x i32> <i32 2, i32 poison>
; CHECK-DAG: udiv <2 x i32> %mixed, splat (i32 3)
; CHECK-DAG: getelementptr i32, ptr %p, <2 x i32> %third
; CHECK-DAG: select <2 x i1> %mask, <2 x ptr> %lanes, <2 x ptr> zeroinitializer
define ptr @f(<2 x i32> %v, ptr %p, i32 %lane) {
  %mixed = shufflevector <2 x i32> %v, <2 x i32> <i32 1, i32 undef>, <2 x i32> <i32 2, i32 poison>
  %third = udiv <2 x i32> %mixed, splat (i32 3)
  %lanes = getelementptr i32, ptr %p, <2 x i32> %third
  %mask = icmp ult <2 x i32> %v, %third
  %chosen = select <2 x i1> %mask, <2 x ptr> %lanes, <2 x ptr> zeroinitializer
  %result = extractelement <2 x ptr> %chosen, i32 %lane
  ret ptr %result
}
