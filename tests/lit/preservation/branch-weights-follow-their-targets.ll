; RUN: %jlm -O1 %s | FileCheck %s
; The negation folds into the branch, so the weights have to change places.
; CHECK: br i1 %c, label %[[OFTEN:[^,]+]], label %{{.*}}, !prof [[BRANCH:![0-9]+]]
; CHECK: {{^}}[[OFTEN]]:
; CHECK-NEXT: switch i32 %x
; CHECK-NEXT: i32 7,
; CHECK-NEXT: i32 3,
; CHECK-NEXT: ], !prof [[SWITCH:![0-9]+]]
; CHECK: [[BRANCH]] = !{!"branch_weights", i32 99, i32 1}
; CHECK: [[SWITCH]] = !{!"branch_weights", i32 10, i32 70, i32 30}
declare void @work(i32)

define void @f(i1 %c, i32 %x) {
  %not = xor i1 %c, true
  br i1 %not, label %done, label %often, !prof !{!"branch_weights", i32 1, i32 99}
often:
  switch i32 %x, label %done [
    i32 7, label %seven
    i32 3, label %three
  ], !prof !{!"branch_weights", i32 10, i32 70, i32 30}
seven:
  call void @work(i32 7)
  br label %done
three:
  call void @work(i32 3)
  br label %done
done:
  ret void
}
