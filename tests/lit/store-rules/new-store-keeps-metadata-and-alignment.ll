; RUN: %jlm %s | FileCheck %s
; CHECK: store i32 2, ptr %p, align 16, !nontemporal
define void @f(ptr %p) {
  store i32 1, ptr %p
  store i32 2, ptr %p, align 16, !nontemporal !{i32 1}
  ret void
}
