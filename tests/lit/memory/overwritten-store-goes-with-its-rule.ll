; A store that no state waits for could be scheduled after the one that overwrites it.
; RUN: for limit in 1 2 3; do for seed in 1 2 3 4; do %jlm --passes=normalize --bisect-limit=$limit --shuffle=$seed %s | FileCheck %s || exit 1; done; done
; RUN: for seed in 1 2 3 4; do %jlm --passes=normalize --disable=dead-node --shuffle=$seed %s | FileCheck %s || exit 1; done
; CHECK: store i32 2
; CHECK-NEXT: ret void
@g = global i32 0

define void @f() {
  store i32 1, ptr @g
  store i32 2, ptr @g
  ret void
}
