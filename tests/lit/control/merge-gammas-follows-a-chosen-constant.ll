; DEFINE: %{merge} = --passes=normalize,merge-gammas,normalize
; RUN: sed 's/CHOICE/false/' %s | %jlm %{merge} --emit=rvsdg | FileCheck %s
; RUN: sed 's/CHOICE/%%d/' %s | %counts %{merge} - | FileCheck %s --check-prefix=UNKNOWN

; CHECK: = gamma %c
; CHECK-NOT: = gamma
; UNKNOWN: {{ 0 merge-gammas$}}
define void @f(i1 %c, i1 %d) {
entry:
  br i1 %c, label %first, label %between
first:
  call void @work(i32 1)
  br label %between
between:
  %chosen = phi i1 [ CHOICE, %first ], [ true, %entry ]
  br i1 %chosen, label %second, label %done
second:
  call void @work(i32 2)
  br label %done
done:
  ret void
}

declare void @work(i32)
