; RUN: %profiled -O2 | FileCheck %s
; Without the profile, the callee is too large for either call.
; RUN: sed 's/!prof !{!"function[^}]*}//' %s | %jlm -O2 | FileCheck %s --check-prefix=PLAIN
; PLAIN-COUNT-2: call {{.*}}@large(

declare void @see(i32, i32)

; CHECK: define internal {{.*}}@large({{.*}} !prof [[REST:![0-9]+]]
define internal void @large(i32 %x) !prof !{!"function_entry_count", i64 1020} {
  call void @see(i32 %x, i32 0)
  call void @see(i32 %x, i32 1)
  call void @see(i32 %x, i32 2)
  call void @see(i32 %x, i32 3)
  call void @see(i32 %x, i32 4)
  call void @see(i32 %x, i32 5)
  call void @see(i32 %x, i32 6)
  call void @see(i32 %x, i32 7)
  call void @see(i32 %x, i32 8)
  call void @see(i32 %x, i32 9)
  call void @see(i32 %x, i32 10)
  call void @see(i32 %x, i32 11)
  call void @see(i32 %x, i32 12)
  call void @see(i32 %x, i32 13)
  ret void
}

; CHECK-LABEL: define void @often(
; CHECK-NOT: @large
define void @often(i32 %x) !prof !{!"function_entry_count", i64 1000} {
  call void @large(i32 %x)
  ret void
}

; CHECK-LABEL: define void @seldom(
; CHECK: call {{.*}}@large(
define void @seldom(i32 %x) !prof !{!"function_entry_count", i64 20} {
  call void @large(i32 %x)
  ret void
}

; CHECK: [[REST]] = !{!"function_entry_count", i64 20}
