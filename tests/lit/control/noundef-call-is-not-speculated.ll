; RUN: %jlm --passes=normalize,if-convert %s | FileCheck %s
; The sum is poison where the guard fails, and `noundef` would make that undefined behaviour.

; CHECK-LABEL: @f
; CHECK-NOT: call noundef
; CHECK: {{br i1|select}}
define i32 @f(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %done
then:
  %sum = add nsw i32 %x, 1
  %m = call noundef i32 @llvm.smax.i32(i32 %sum, i32 7)
  br label %done
done:
  %r = phi i32 [ %m, %then ], [ 0, %entry ]
  ret i32 %r
}
