; RUN: %jlm --passes=invariant-values --emit=rvsdg %s | FileCheck %s
declare i1 @more()

; CHECK: @unchanged{{.*}} lambda ([[X:%x[.0-9]*]]:
; CHECK: {{^ yield}} [[X]],
define i32 @unchanged(i32 %x) {
entry:
  br label %loop
loop:
  %value = phi i32 [ %x, %entry ], [ %value, %loop ]
  %more = call i1 @more()
  br i1 %more, label %loop, label %done
done:
  ret i32 %value
}
