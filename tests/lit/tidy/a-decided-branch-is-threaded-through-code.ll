; RUN: %jlm --passes=tidy-blocks -S %s | FileCheck %s
declare void @a()
declare void @b()
declare void @once() noduplicate

; CHECK-LABEL: @through_a_store
; CHECK: br i1 %c
; CHECK-NOT: br i1
; CHECK: ret i32
define i32 @through_a_store(i1 %c, ptr %p) {
entry:
  br i1 %c, label %arm, label %join
arm:
  call void @a()
  br label %join
join:
  %x = phi i32 [ 3, %entry ], [ 9, %arm ]
  store i32 %x, ptr %p
  %large = icmp sgt i32 %x, 5
  br i1 %large, label %more, label %end
more:
  call void @b()
  br label %end
end:
  ret i32 %x
}

; CHECK-LABEL: @past_a_call_that_must_stay_one
; CHECK: call void @once()
; CHECK-NOT: call void @once()
; CHECK: br i1 %large
; CHECK-NOT: call void @once()
define void @past_a_call_that_must_stay_one(i1 %c) {
entry:
  br i1 %c, label %arm, label %join
arm:
  call void @a()
  br label %join
join:
  %x = phi i32 [ 3, %entry ], [ 9, %arm ]
  call void @once()
  %large = icmp sgt i32 %x, 5
  br i1 %large, label %more, label %end
more:
  call void @b()
  br label %end
end:
  ret void
}
