; RUN: %counts --passes=favour-size,simplify,invert-loops %s | FileCheck %s --check-prefix=SMALL
; RUN: %counts --passes=minimize-size,simplify,invert-loops %s | FileCheck %s --check-prefix=LEAST
; The function that is marked minsize keeps its loop in both cases.
; SMALL: {{ 1}} invert-loops
; LEAST: {{ 0}} invert-loops

declare void @work(i32)

define void @plain(i32 %n) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %end
body:
  call void @work(i32 %i)
  %next = add i32 %i, 1
  br label %test
end:
  ret void
}

define void @marked(i32 %n) minsize {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %end
body:
  call void @work(i32 %i)
  %next = add i32 %i, 1
  br label %test
end:
  ret void
}
