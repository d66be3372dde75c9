; RUN: %jlm --IfConversion --NodeReduction %s | FileCheck %s --check-prefix=REDUCED
; RUN: %jlm -IfConversion --passes=normalize %s | FileCheck %s --check-prefix=REDUCED
; RUN: %jlm --IfConversion --NodeReduction --IfConversion %s | FileCheck %s --check-prefix=REDUCED
; RUN: %jlm --NodeReduction --IfConversion %s | FileCheck %s --check-prefix=SELECT

; REDUCED: zext i1 %c to i32
; SELECT: select i1 %c, i32 1, i32 0
define i32 @f(i1 %c) {
entry:
  br i1 %c, label %then, label %done
then:
  br label %done
done:
  %r = phi i32 [ 1, %then ], [ 0, %entry ]
  ret i32 %r
}
