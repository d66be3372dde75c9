; RUN: %jlm --passes=merge-loads %s | FileCheck %s
declare i1 @use(i32)

; CHECK-LABEL: define {{.*}} @only_loads(
; CHECK: [[CHOSEN:%.*]] = phi ptr
; CHECK: [[VALUE:%.*]] = load i32, ptr [[CHOSEN]]
; CHECK: call i1 @use(i32 [[VALUE]])
define void @only_loads(i1 %c, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  br i1 %c, label %left, label %right
left:
  %x = load i32, ptr %p
  br label %join
right:
  %y = load i32, ptr %q
  br label %join
join:
  %value = phi i32 [ %x, %left ], [ %y, %right ]
  %more = call i1 @use(i32 %value)
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A load after the branch would see the store.
; CHECK-LABEL: define {{.*}} @also_stores(
; CHECK: %value = phi i32
; CHECK-NEXT: call i1 @use(i32 %value)
define void @also_stores(i1 %c, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  br i1 %c, label %left, label %right
left:
  %x = load i32, ptr %p
  br label %join
right:
  %y = load i32, ptr %q
  store i32 0, ptr %q
  br label %join
join:
  %value = phi i32 [ %x, %left ], [ %y, %right ]
  %more = call i1 @use(i32 %value)
  br i1 %more, label %loop, label %done
done:
  ret void
}
