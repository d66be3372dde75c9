; From the least number to the greatest, the loop would repeat 2^32 times if the check did not end it.
; RUN: %jlm --passes=normalize,bounds-checks --remarks -o /dev/null %s 2>&1 | not grep 'bounds checks'
; RUN: sed 's/icmp sle/icmp slt/' %s | %jlm --passes=normalize,bounds-checks --remarks -o /dev/null 2>&1 | grep 'bounds checks'
define i32 @walk(i32 %from, i32 %to, i32 %size, ptr %p) {
entry:
  br label %check
check:
  %i = phi i32 [ %from, %entry ], [ %next, %step ]
  %inside = icmp slt i32 %i, %size
  br i1 %inside, label %test, label %failed
test:
  %more = icmp sle i32 %i, %to
  br i1 %more, label %step, label %done
step:
  %next = add nsw i32 %i, 1
  store volatile i32 %i, ptr %p
  br label %check
failed:
  ret i32 0
done:
  ret i32 1
}
