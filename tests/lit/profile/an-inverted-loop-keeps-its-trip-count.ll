; RUN: %profiled --passes=simplify,invert-loops --remarks -o /dev/null 2>&1 | FileCheck %s
; The loop tests what its body has chosen. `--verify-counts` sees that it still calls as often.
; CHECK: moved a loop's test to its end

declare i1 @step()

define void @f(ptr %p) !prof !{!"function_entry_count", i64 1000} {
entry:
  br label %loop
loop:
  %open = load i1, ptr %p
  br i1 %open, label %work, label %test, !prof !{!"branch_weights", i32 2900, i32 100}
work:
  %found = call i1 @step()
  br label %test
test:
  %again = phi i1 [ false, %loop ], [ %found, %work ]
  br i1 %again, label %loop, label %done, !prof !{!"branch_weights", i32 2000, i32 1000}
done:
  ret void
}
