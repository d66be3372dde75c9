; RUN: %refused %jlm --verify-counts --passes=update-counts %s | FileCheck %s
; RUN: sed 's/i64 5000/i64 1000/' %s | %jlm --verify-counts --passes=update-counts -o /dev/null
; CHECK: the profile's counts do not add up
; CHECK-NEXT: after_break is entered 5000 times, but its calls run 1000 times

define internal void @after_break() !prof !{!"function_entry_count", i64 5000} {
  ret void
}

; The loop has two exits, and one in ten of its 10000 runs leaves by the second.
define void @f(ptr %p) !prof !{!"function_entry_count", i64 10000} {
entry:
  br label %loop
loop:
  %a = load volatile i1, ptr %p
  br i1 %a, label %done, label %second, !prof !{!"branch_weights", i32 9000, i32 91000}
second:
  %b = load volatile i1, ptr %p
  br i1 %b, label %break, label %loop, !prof !{!"branch_weights", i32 1000, i32 90000}
break:
  call void @after_break()
  br label %done
done:
  ret void
}
