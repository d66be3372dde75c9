; RUN: %jlm --passes=normalize,merge-gammas %s | FileCheck %s

; CHECK-LABEL: @adjacent
; CHECK: br i1 %c
; CHECK: call void @work(i32 1)
; CHECK-NEXT: call void @work(i32 2)
; CHECK-NOT: br i1
define void @adjacent(i1 %c) {
entry:
  br i1 %c, label %first, label %between
first:
  call void @work(i32 1)
  br label %between
between:
  br i1 %c, label %second, label %done
second:
  call void @work(i32 2)
  br label %done
done:
  ret void
}

; CHECK-LABEL: @effect_in_between
; CHECK: br i1 %c
; CHECK: call void @work(i32 0)
; CHECK-NEXT: br i1 %c
define void @effect_in_between(i1 %c) {
entry:
  br i1 %c, label %first, label %between
first:
  call void @work(i32 1)
  br label %between
between:
  call void @work(i32 0)
  br i1 %c, label %second, label %done
second:
  call void @work(i32 2)
  br label %done
done:
  ret void
}

declare void @work(i32)
