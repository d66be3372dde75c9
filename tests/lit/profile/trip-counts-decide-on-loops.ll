; RUN: %profiled -O2 --remarks -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=vectorized
; RUN: %profiled -O2 --disable=vectorize --remarks -o /dev/null 2>&1 | \
; RUN:   FileCheck %s --check-prefix=UNROLL --implicit-check-not='unrolled a loop'
target triple = "x86_64-unknown-linux-gnu"

; CHECK: long{{.*}}vectorized a loop
; UNROLL: long{{.*}}unrolled a loop partially
define void @long(ptr %p, i64 %n) !prof !{!"function_entry_count", i64 1000} {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  %v = load i32, ptr %a
  %w = add i32 %v, 7
  store i32 %w, ptr %a
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done, !prof !{!"branch_weights", i32 999, i32 1}
done:
  ret void
}

; CHECK-COUNT-2: short{{.*}}peeled
define void @short(ptr %p, i64 %n) !prof !{!"function_entry_count", i64 1000} {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  %v = load i32, ptr %a
  %w = add i32 %v, 7
  store i32 %w, ptr %a
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done, !prof !{!"branch_weights", i32 1, i32 1}
done:
  ret void
}

define void @never(ptr %p, i64 %n) !prof !{!"function_entry_count", i64 0} {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  %v = load i32, ptr %a
  %w = add i32 %v, 7
  store i32 %w, ptr %a
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done, !prof !{!"branch_weights", i32 999, i32 1}
done:
  ret void
}
