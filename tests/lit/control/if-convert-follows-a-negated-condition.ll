; RUN: %jlm --passes=normalize,if-convert %s | FileCheck %s

; CHECK: select i1 %c, i32 %b, i32 %a
define i32 @f(i1 %c, i32 %a, i32 %b) {
entry:
  %not = xor i1 %c, true
  br i1 %not, label %then, label %done
then:
  br label %done
done:
  %r = phi i32 [ %a, %then ], [ %b, %entry ]
  ret i32 %r
}
