; RUN: %refused jlm-opt --prove %s | FileCheck %s

; CHECK: undecided: whether tgt refines src, since the solver has no model of a loop
define i8 @src(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %done = icmp eq i8 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i8 %next
}
define i8 @tgt(i8 %n) {
  ret i8 %n
}

; CHECK-NEXT: undecided: whether tgt_call refines src_call, since the solver has no model of a call to other
declare void @other()
define void @src_call() {
  call void @other()
  ret void
}
define void @tgt_call() {
  ret void
}
