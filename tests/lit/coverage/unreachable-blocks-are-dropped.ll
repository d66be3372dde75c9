; RUN: %jlm -O0 %s | FileCheck %s
; CHECK: define
; CHECK-NEXT: ret i32 0
define i32 @f() {
entry:
  br label %join
orphan:
  %itself = add i32 %itself, 1
  br label %join
join:
  %value = phi i32 [ 0, %entry ], [ %itself, %orphan ]
  ret i32 %value
}
