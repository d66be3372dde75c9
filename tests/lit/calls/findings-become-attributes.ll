; RUN: %jlm -O2 %s | FileCheck %s
; CHECK: @table = internal constant
@table = internal global [2 x i32] [i32 1, i32 2]
declare void @unknown()

; CHECK: define i32 @reads(i64 %i) #[[READS:[0-9]+]]
define i32 @reads(i64 %i) {
  %address = getelementptr i32, ptr @table, i64 %i
  %value = load i32, ptr %address
  ret i32 %value
}

; CHECK: define void @calls() {
define void @calls() {
  call void @unknown()
  ret void
}
; CHECK: attributes #[[READS]] = { nounwind willreturn memory(read) }
