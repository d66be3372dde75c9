; RUN: %jlm -O1 %s | FileCheck %s
; CHECK: alloca
; CHECK-COUNT-2: store
; CHECK-NEXT: load
; CHECK-NEXT: add i32 %value, 0
define i32 @f() noinline optnone {
  %local = alloca i32
  store i32 1, ptr %local
  store i32 2, ptr %local
  %value = load i32, ptr %local
  %sum = add i32 %value, 0
  ret i32 %sum
}
