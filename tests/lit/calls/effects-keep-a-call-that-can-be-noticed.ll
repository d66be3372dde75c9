; RUN: %jlm --passes=infer-effects,normalize %s | FileCheck %s
define void @writes(ptr %p) {
  store i32 1, ptr %p
  ret void
}

define void @polls(ptr %p) {
  %value = load volatile i32, ptr %p
  ret void
}

define void @synchronizes() {
  fence acquire
  ret void
}

define void @spins() {
entry:
  br label %loop
loop:
  br label %loop
}

define void @recurses() {
  call void @recurses()
  ret void
}

define linkonce_odr void @has_other_copies() {
  ret void
}

; CHECK-LABEL: define void @f(
; CHECK-NEXT: call void @writes
; CHECK-NEXT: call void @polls
; CHECK-NEXT: call void @synchronizes
; CHECK-NEXT: call void @recurses
; CHECK-NEXT: call void @has_other_copies
; CHECK-NEXT: call void @spins
define void @f(ptr %p) {
  call void @writes(ptr %p)
  call void @polls(ptr %p)
  call void @synchronizes()
  call void @recurses()
  call void @has_other_copies()
  call void @spins()
  ret void
}
