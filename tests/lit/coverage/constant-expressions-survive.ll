; RUN: %jlm -O1 %s | FileCheck %s
; CHECK: @relative = constant i32 trunc (i64 sub (i64 ptrtoint (ptr dso_local_equivalent @use to i64), i64 ptrtoint (ptr @relative to i64)) to i32)
; CHECK: @use(ptr getelementptr inbounds inrange(-8, 8) (i8, ptr @table, i64 8), ptr inttoptr (i64 4096 to ptr), ptr no_cfi @use)
@relative = constant i32 trunc (i64 sub (i64 ptrtoint (ptr dso_local_equivalent @use to i64), i64 ptrtoint (ptr @relative to i64)) to i32)
@table = internal constant [2 x ptr] zeroinitializer
declare void @use(...)

define void @f() {
  call void (...) @use(ptr getelementptr inbounds inrange(-8, 8) (i8, ptr @table, i64 8), ptr inttoptr (i64 4096 to ptr), ptr no_cfi @use)
  ret void
}
