; DEFINE: %{count} = %counts --passes=normalize,unswitch -
; RUN: sed 's/CALL//; s/FUNCTION//' %s | %{count} | FileCheck %s --check-prefix=COPIED
; RUN: sed 's/CALL/convergent/; s/FUNCTION//' %s | %{count} | FileCheck %s
; RUN: sed 's/CALL/noduplicate/; s/FUNCTION//' %s | %{count} | FileCheck %s
; RUN: sed 's/CALL/returns_twice/; s/FUNCTION//' %s | %{count} | FileCheck %s
; RUN: sed 's/CALL//; s/FUNCTION/optsize/' %s | %{count} | FileCheck %s

; COPIED: {{ 1 unswitch$}}
; CHECK: {{ 0 unswitch$}}
define void @f(i1 %c, ptr %p) FUNCTION {
entry:
  br label %loop
loop:
  br i1 %c, label %then, label %latch
then:
  store volatile i32 1, ptr %p
  br label %latch
latch:
  %again = call i1 @more() CALL
  br i1 %again, label %loop, label %done
done:
  ret void
}

declare i1 @more()
