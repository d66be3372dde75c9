; RUN: (echo 'target datalayout = "e"'; cat %s) | %jlm | FileCheck %s -D#LOW=0x0201 -D#MID=0x0401
; RUN: (echo 'target datalayout = "E"'; cat %s) | %jlm | FileCheck %s -D#LOW=0x0102 -D#MID=0x0203
; CHECK: @use(i16 [[#LOW]], i16 [[#MID]])
@bytes = constant [2 x i8] c"\01\02"
@halves = constant [2 x i16] [i16 u0x0102, i16 u0x0304]
declare void @use(i16, i16)

define void @f() {
  %joined = load i16, ptr @bytes, align 1
  %straddling = load i16, ptr getelementptr (i8, ptr @halves, i64 1), align 1
  call void @use(i16 %joined, i16 %straddling)
  ret void
}
