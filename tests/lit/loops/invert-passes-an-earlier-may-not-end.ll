; RUN: %jlm --passes=normalize,unroll,invert-loops %s | FileCheck %s
; The unrolled inner loop leaves its marks ahead of the outer loop's test.

; CHECK: store volatile
define void @f(ptr %p, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %work ]
  br label %inner
inner:
  %j = phi i32 [ 0, %head ], [ %j1, %inner ]
  %j1 = add i32 %j, 1
  %again = icmp ult i32 %j1, 2
  br i1 %again, label %inner, label %test
test:
  %stay = icmp slt i32 %i, %n
  br i1 %stay, label %work, label %done
work:
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  br label %head
done:
  ret void
}
