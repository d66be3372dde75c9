; RUN: %profiled --passes=update-counts,frequent-values | FileCheck %s
; The numbers stand for @usual, @rare and @narrow.

define i32 @usual(i32 %x) { ret i32 %x }
define i32 @rare(i32 %x) { ret i32 0 }
define i8 @narrow(i8 %x) { ret i8 0 }

; CHECK-LABEL: define i32 @callee(
; CHECK: icmp eq ptr %f, @usual
; CHECK-NEXT: br {{.*}} !prof
; CHECK: call i32 @usual(i32 1){{$}}
; CHECK: call i32 %f(i32 1), !prof [[LEFT:![0-9]+]]
define i32 @callee(ptr %f) !prof !{!"function_entry_count", i64 1000} {
  %r = call i32 %f(i32 1), !prof !{!"VP", i32 0, i64 1000, i64 2997462168250729230, i64 990, i64 -1458566939842862681, i64 10}
  ret i32 %r
}

; CHECK-LABEL: define i32 @another_type(
; CHECK-NOT: icmp
define i32 @another_type(ptr %f) !prof !{!"function_entry_count", i64 1000} {
  %r = call i32 %f(i32 1), !prof !{!"VP", i32 0, i64 1000, i64 -2180197834708180474, i64 1000}
  ret i32 %r
}

; CHECK-LABEL: define void @size(
; CHECK: call void @llvm.memcpy{{.*}} i64 8, i1 false)
; CHECK: call void @llvm.memcpy{{.*}} i64 %n, i1 false){{$}}
define void @size(ptr %p, ptr %q, i64 %n) !prof !{!"function_entry_count", i64 1000} {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 %n, i1 false), !prof !{!"VP", i32 1, i64 1000, i64 8, i64 1000}
  ret void
}

; 9 stands for all sizes up to 15.
; CHECK-LABEL: define void @range_of_sizes(
; CHECK-NOT: icmp
define void @range_of_sizes(ptr %p, ptr %q, i64 %n) !prof !{!"function_entry_count", i64 1000} {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 %n, i1 false), !prof !{!"VP", i32 1, i64 1000, i64 9, i64 1000}
  ret void
}

; CHECK: [[LEFT]] = !{!"VP", i32 0, i64 10, i64 -1458566939842862681, i64 10}
