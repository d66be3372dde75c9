; RUN: %counts --passes=favour-size,simplify,invert-loops %s | FileCheck %s --check-prefix=SMALL
; RUN: %counts --passes=minimize-size,simplify,invert-loops %s | FileCheck %s --check-prefix=LEAST
; @marked keeps its loop in both cases, and the pragma of @asked is obeyed in both.
; SMALL: {{ 2}} invert-loops
; LEAST: {{ 1}} invert-loops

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
  call void @work(i32 %i)
  call void @work(i32 %i)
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
  call void @work(i32 %i)
  call void @work(i32 %i)
  call void @work(i32 %i)
  %next = add i32 %i, 1
  br label %test
end:
  ret void
}

define void @asked(i32 %n) minsize {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %end
body:
  call void @work(i32 %i)
  call void @work(i32 %i)
  call void @work(i32 %i)
  call void @work(i32 %i)
  %next = add i32 %i, 1
  br label %test, !llvm.loop !0
end:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 2}
