; RUN: %profiled --passes=update-counts,outline-cold | FileCheck %s
; RUN: %profiled -O2 | FileCheck %s --check-prefix=INLINED

declare void @see(i32, i32)
declare i32 @get()
declare void @keep(ptr)

; CHECK-LABEL: define i32 @checked(
; CHECK-NOT: @see
; CHECK: call i32 @checked.cold(i32 %x)
define i32 @checked(i32 %x) !prof !{!"function_entry_count", i64 1000} {
  %bad = icmp slt i32 %x, 0
  br i1 %bad, label %report, label %done, !prof !{!"branch_weights", i32 0, i32 1000}
report:
  call void @see(i32 %x, i32 0)
  call void @see(i32 %x, i32 1)
  call void @see(i32 %x, i32 2)
  call void @see(i32 %x, i32 3)
  %other = call i32 @get()
  br label %done
done:
  %r = phi i32 [ %x, %0 ], [ %other, %report ]
  ret i32 %r
}

; The address of an object in the frame would escape.
; CHECK-LABEL: define void @local(
; CHECK-COUNT-4: @see
define void @local(i32 %x) !prof !{!"function_entry_count", i64 1000} {
  %room = alloca i32
  %bad = icmp slt i32 %x, 0
  br i1 %bad, label %report, label %done, !prof !{!"branch_weights", i32 0, i32 1000}
report:
  call void @see(i32 %x, i32 0)
  call void @see(i32 %x, i32 1)
  call void @see(i32 %x, i32 2)
  call void @see(i32 %x, i32 3)
  call void @keep(ptr %room)
  br label %done
done:
  ret void
}

; INLINED-LABEL: define i32 @caller(
; INLINED: call {{.*}}@checked.cold(
define i32 @caller(i32 %x) !prof !{!"function_entry_count", i64 1000} {
  %r = call i32 @checked(i32 %x)
  call void @local(i32 %x)
  ret i32 %r
}

; CHECK: define internal i32 @checked.cold({{.*}} [[COLD:#[0-9]+]]
; CHECK-COUNT-4: @see
; CHECK: attributes [[COLD]] = { cold optsize
