; RUN: %jlm --passes=simplify,reorder-nests --remarks -o /dev/null %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='made a loop'
target triple = "x86_64-unknown-linux-gnu"

; In either order, an element is read before it is overwritten.
; CHECK: in reads_ahead: {{.*}}made a loop the innermost
define void @reads_ahead(ptr %a) {
entry:
  br label %column
column:
  %j = phi i64 [ 1, %entry ], [ %j.next, %column.end ]
  br label %row
row:
  %i = phi i64 [ 1, %column ], [ %i.next, %row ]
  %i.next = add nuw nsw i64 %i, 1
  %j.read = add nsw i64 %j, 1
  %from = getelementptr inbounds [1024 x i32], ptr %a, i64 %i.next, i64 %j.read
  %value = load i32, ptr %from
  %to = getelementptr inbounds [1024 x i32], ptr %a, i64 %i, i64 %j
  store i32 %value, ptr %to
  %rows = icmp ne i64 %i.next, 1000
  br i1 %rows, label %row, label %column.end
column.end:
  %j.next = add nuw nsw i64 %j, 1
  %columns = icmp ne i64 %j.next, 1000
  br i1 %columns, label %column, label %done
done:
  ret void
}

; It reads what the column before has stored one row down. Going by rows, that store comes too late.
; CHECK: in reads_behind: {{.*}}it would reverse a dependence
define void @reads_behind(ptr %a) {
entry:
  br label %column
column:
  %j = phi i64 [ 1, %entry ], [ %j.next, %column.end ]
  br label %row
row:
  %i = phi i64 [ 1, %column ], [ %i.next, %row ]
  %i.next = add nuw nsw i64 %i, 1
  %j.read = add nsw i64 %j, -1
  %from = getelementptr inbounds [1024 x i32], ptr %a, i64 %i.next, i64 %j.read
  %value = load i32, ptr %from
  %to = getelementptr inbounds [1024 x i32], ptr %a, i64 %i, i64 %j
  store i32 %value, ptr %to
  %rows = icmp ne i64 %i.next, 1000
  br i1 %rows, label %row, label %column.end
column.end:
  %j.next = add nuw nsw i64 %j, 1
  %columns = icmp ne i64 %j.next, 1000
  br i1 %columns, label %column, label %done
done:
  ret void
}
