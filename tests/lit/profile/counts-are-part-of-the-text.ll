; RUN: %profiled --passes=update-counts,inline,update-counts --emit=rvsdg -o %t.rvsdg
; RUN: FileCheck %s < %t.rvsdg
; RUN: %jlm -O0 %t.rvsdg | FileCheck %s --check-prefix=BACK
; CHECK: symbol @callee | entries 300, direct-entries 0
; BACK: !"function_entry_count", i64 300}

define i32 @callee() !prof !{!"function_entry_count", i64 1000} {
  ret i32 1
}

define i32 @caller() !prof !{!"function_entry_count", i64 700} {
  %r = call i32 @callee()
  ret i32 %r
}
