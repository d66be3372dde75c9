; RUN: %jlm --passes=simplify %s | FileCheck %s

; CHECK-LABEL: define {{.*}} @apart(
; CHECK-NOT: load
; CHECK: ret i32 1
define i32 @apart(ptr noalias %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %value = load i32, ptr %p
  ret i32 %value
}

; If `p` is `q`, the load gives 2.
; CHECK-LABEL: define {{.*}} @may_alias(
; CHECK: %value = load i32, ptr %p
; CHECK-NEXT: ret i32 %value
define i32 @may_alias(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %value = load i32, ptr %p
  ret i32 %value
}
