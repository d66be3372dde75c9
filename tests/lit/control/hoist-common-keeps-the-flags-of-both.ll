; RUN: %jlm --passes=hoist-common %s | FileCheck %s

; CHECK-LABEL: @equal
; CHECK-NEXT: = add nuw i32 %a, %b
; CHECK-NEXT: br i1 %c
; CHECK-NOT: = add
define void @equal(i1 %c, i32 %a, i32 %b) {
  br i1 %c, label %then, label %else
then:
  %x = add nuw nsw i32 %a, %b
  call void @work(i32 %x)
  ret void
else:
  %y = add nuw i32 %a, %b
  call void @other(i32 %y)
  ret void
}

; CHECK-LABEL: @different
; CHECK-NEXT: br i1 %c
define void @different(i1 %c, i32 %a, i32 %b) {
  br i1 %c, label %then, label %else
then:
  %x = sub i32 %a, %b
  call void @work(i32 %x)
  ret void
else:
  %y = sub i32 %b, %a
  call void @other(i32 %y)
  ret void
}

declare void @work(i32)
declare void @other(i32)
