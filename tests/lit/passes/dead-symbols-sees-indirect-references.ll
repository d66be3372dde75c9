; RUN: %jlm -O1 %s | FileCheck %s
; CHECK-DAG: @used = internal
; CHECK-DAG: @aliased = internal
; CHECK-DAG: @companion = linkonce_odr
; CHECK-DAG: @caught = internal
; CHECK-DAG: @in_expression = internal
; CHECK-DAG: define internal i32 @personality
$group = comdat any
@used = internal global i32 0
@llvm.used = appending global [1 x ptr] [ptr @used], section "llvm.metadata"
@aliased = internal global i32 0
@alias = alias i32, ptr @aliased
@group = weak_odr global i32 0, comdat
@companion = linkonce_odr global i32 0, comdat($group)
@caught = internal constant i32 0
@in_expression = internal global i32 0
declare void @use(i64)

define internal i32 @personality(...) {
  ret i32 0
}

define void @f() personality ptr @personality {
  invoke void @use(i64 ptrtoint (ptr @in_expression to i64)) to label %done unwind label %pad
pad:
  landingpad { ptr, i32 } catch ptr @caught
  br label %done
done:
  ret void
}
