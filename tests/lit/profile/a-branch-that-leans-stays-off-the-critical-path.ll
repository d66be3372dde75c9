; RUN: %profiled --passes=simplify,if-convert | FileCheck %s

; CHECK-LABEL: @leaning(
; CHECK-NOT: select
define ptr @leaning(ptr %root, i32 %key, i64 %n) !prof !{!"function_entry_count", i64 1000} {
entry:
  br label %loop
loop:
  %node = phi ptr [ %root, %entry ], [ %child, %join ]
  %i = phi i64 [ 0, %entry ], [ %next, %join ]
  %own = load i32, ptr %node
  %less = icmp slt i32 %own, %key
  br i1 %less, label %left, label %right, !prof !{!"branch_weights", i32 90, i32 10}
left:
  %l = getelementptr i8, ptr %node, i64 8
  br label %join
right:
  %r = getelementptr i8, ptr %node, i64 64
  br label %join
join:
  %child = phi ptr [ %l, %left ], [ %r, %right ]
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done, !prof !{!"branch_weights", i32 99, i32 1}
done:
  ret ptr %child
}

; CHECK-LABEL: @erratic(
; CHECK: select i1 %less
define ptr @erratic(ptr %root, i32 %key, i64 %n) !prof !{!"function_entry_count", i64 1000} {
entry:
  br label %loop
loop:
  %node = phi ptr [ %root, %entry ], [ %child, %join ]
  %i = phi i64 [ 0, %entry ], [ %next, %join ]
  %own = load i32, ptr %node
  %less = icmp slt i32 %own, %key
  br i1 %less, label %left, label %right, !prof !{!"branch_weights", i32 55, i32 45}
left:
  %l = getelementptr i8, ptr %node, i64 8
  br label %join
right:
  %r = getelementptr i8, ptr %node, i64 64
  br label %join
join:
  %child = phi ptr [ %l, %left ], [ %r, %right ]
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done, !prof !{!"branch_weights", i32 99, i32 1}
done:
  ret ptr %child
}
