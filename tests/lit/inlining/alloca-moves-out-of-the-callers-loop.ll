; RUN: %jlm -O0 %s | FileCheck %s
; CHECK: define void @f
; CHECK-NEXT: %local = alloca i32
; CHECK-NEXT: br label
declare i1 @use(ptr)

define internal i1 @step() alwaysinline {
  %local = alloca i32
  %more = call i1 @use(ptr %local)
  ret i1 %more
}

define void @f() {
  br label %loop
loop:
  %more = call i1 @step()
  br i1 %more, label %loop, label %done
done:
  ret void
}
