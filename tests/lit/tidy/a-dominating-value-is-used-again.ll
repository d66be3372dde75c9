; RUN: %jlm --passes=tidy-blocks %s | FileCheck %s
; RUN: %jlm -O0 %s | FileCheck %s --check-prefix=UNTIDY

declare void @use(i32)
declare void @other()

; The body of a loop dominates its exit. The survivor keeps only the flags of both.
; CHECK-LABEL: @after_a_loop
; CHECK: mul i32
; CHECK-NOT: mul
; UNTIDY-LABEL: @after_a_loop
; UNTIDY-COUNT-2: mul
define i32 @after_a_loop(i32 %x, ptr %p) {
  br label %loop
loop:
  %first = mul nsw i32 %x, 3
  call void @use(i32 %first)
  %more = load i1, ptr %p
  br i1 %more, label %loop, label %end
end:
  %second = mul i32 %x, 3
  ret i32 %second
}

; CHECK-LABEL: @after_one_arm
; CHECK-COUNT-2: mul
define i32 @after_one_arm(i32 %x, i1 %c) {
  br i1 %c, label %arm, label %end
arm:
  %first = mul i32 %x, 3
  call void @use(i32 %first)
  br label %end
end:
  %second = mul i32 %x, 3
  ret i32 %second
}

; Where the pointer is null, the phi may as well have it. An equal pointer may be for another object.
; CHECK-LABEL: @null_is_the_value
; CHECK-NOT: phi
; CHECK: ret ptr %p
define ptr @null_is_the_value(ptr %p) {
entry:
  %none = icmp eq ptr %p, null
  br i1 %none, label %end, label %arm
arm:
  call void @other()
  br label %end
end:
  %r = phi ptr [ null, %entry ], [ %p, %arm ]
  ret ptr %r
}

; CHECK-LABEL: @equal_is_not_the_same
; CHECK: phi ptr
define ptr @equal_is_not_the_same(ptr %p) {
entry:
  %same = icmp eq ptr %p, @use
  br i1 %same, label %end, label %arm
arm:
  call void @other()
  br label %end
end:
  %r = phi ptr [ @use, %entry ], [ %p, %arm ]
  ret ptr %r
}
