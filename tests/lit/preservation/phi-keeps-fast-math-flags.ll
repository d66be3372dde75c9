; RUN: %jlm -O0 %s | FileCheck %s
; RUN: %jlm -O1 %s | FileCheck %s
; CHECK: phi nnan nsz float
declare void @work()

define float @f(i1 %c, float %a, float %b) {
entry:
  br i1 %c, label %then, label %join
then:
  call void @work()
  br label %join
join:
  %chosen = phi nnan nsz float [ %a, %then ], [ %b, %entry ]
  ret float %chosen
}
