; RUN: %profiled --passes=merge-tests | FileCheck %s

declare void @see(i32)

; CHECK: switch i32 %x
; CHECK: ], !prof [[WEIGHTS:![0-9]+]]
; An eighth for the default, and then a half, a quarter and an eighth.
; CHECK: [[WEIGHTS]] = !{!"branch_weights", i32 134217728, i32 536870912, i32 268435456, i32 134217728}
define void @f(i32 %x) !prof !{!"function_entry_count", i64 800} {
  %is1 = icmp eq i32 %x, 1
  br i1 %is1, label %case1, label %not1, !prof !{!"branch_weights", i32 1, i32 1}
case1:
  call void @see(i32 10)
  ret void
not1:
  %is2 = icmp eq i32 %x, 2
  br i1 %is2, label %case2, label %not2, !prof !{!"branch_weights", i32 1, i32 1}
case2:
  call void @see(i32 20)
  ret void
not2:
  %is3 = icmp eq i32 %x, 3
  br i1 %is3, label %case3, label %not3, !prof !{!"branch_weights", i32 1, i32 1}
case3:
  call void @see(i32 30)
  ret void
not3:
  ret void
}
