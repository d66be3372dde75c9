; RUN: %jlm --passes=tidy-blocks %s | FileCheck %s

declare void @a()
declare void @b()

; CHECK-LABEL: @two_tests
; CHECK-NEXT: switch i32 %x
; CHECK-NEXT: i32 1, label
; CHECK-NEXT: i32 5, label
define void @two_tests(i32 %x) {
  %one = icmp eq i32 %x, 1
  br i1 %one, label %first, label %next
next:
  %five = icmp ne i32 %x, 5
  br i1 %five, label %end, label %second
first:
  call void @a()
  br label %end
second:
  call void @b()
  br label %end
end:
  ret void
}

; CHECK-LABEL: @tests_of_two_values
; CHECK-NOT: switch
define void @tests_of_two_values(i32 %x, i32 %y) {
  %one = icmp eq i32 %x, 1
  br i1 %one, label %first, label %next
next:
  %five = icmp eq i32 %y, 5
  br i1 %five, label %first, label %end
first:
  call void @a()
  br label %end
end:
  ret void
}

; CHECK-LABEL: @test_of_a_phi
; CHECK-NOT: phi
; CHECK: call void @a()
; CHECK-NEXT: call void @b()
define void @test_of_a_phi(i1 %c) {
entry:
  br i1 %c, label %arm, label %join
arm:
  call void @a()
  br label %join
join:
  %x = phi i32 [ 3, %entry ], [ 9, %arm ]
  %large = icmp sgt i32 %x, 5
  br i1 %large, label %more, label %end
more:
  call void @b()
  br label %end
end:
  ret void
}

; CHECK-LABEL: @phi_is_needed_later
; CHECK: phi i32
; CHECK-NEXT: icmp sgt
define i32 @phi_is_needed_later(i1 %c) optsize {
entry:
  br i1 %c, label %arm, label %join
arm:
  call void @a()
  br label %join
join:
  %x = phi i32 [ 3, %entry ], [ 9, %arm ]
  %large = icmp sgt i32 %x, 5
  br i1 %large, label %more, label %end
more:
  call void @b()
  br label %end
end:
  ret i32 %x
}

; CHECK-LABEL: @cases_that_cannot_be
; CHECK: switch i32
; CHECK-NEXT: i32 1, label
; CHECK-NEXT: ]
define void @cases_that_cannot_be(i1 %c, ptr %p) optsize {
entry:
  br i1 %c, label %arm, label %join
arm:
  call void @a()
  br label %join
join:
  %x = phi i32 [ 1, %entry ], [ 2, %arm ]
  store i32 0, ptr %p
  switch i32 %x, label %end [ i32 1, label %first
                              i32 3, label %second ]
first:
  call void @a()
  br label %end
second:
  call void @b()
  br label %end
end:
  ret void
}
