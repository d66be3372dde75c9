; RUN: %jlm --passes=NormalizeStoreStore,dead-nodes %s | grep -c 'store i32' | grep -x 3
; RUN: %jlm --passes=split-states,NormalizeStoreStore,dead-nodes %s | FileCheck %s
@a = global i32 0
@b = global i32 0

; CHECK-NOT: store i32 1
; CHECK: store i32 2, ptr @b
; CHECK: store i32 3, ptr @a
define void @f() {
  store i32 1, ptr @a
  store i32 2, ptr @b
  store i32 3, ptr @a
  ret void
}
