; RUN: %jlm -O1 %s | FileCheck %s

; CHECK-LABEL: define void @must_end
; CHECK-NEXT: ret void
define void @must_end(i1 %c) mustprogress {
  br label %loop
loop:
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: define void @may_spin
; CHECK: br i1 %c
define void @may_spin(i1 %c) {
  br label %loop
loop:
  br i1 %c, label %loop, label %done
done:
  ret void
}
