; RUN: %jlm --passes=arguments,normalize %s | FileCheck %s
; CHECK: define internal i32 @callee(ptr %p, ptr %q)
; CHECK: ret i32 %value
define internal i32 @callee(ptr noalias %unused, ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %value = load i32, ptr %p
  ret i32 %value
}

define i32 @f(ptr %p) {
  %value = call i32 @callee(ptr null, ptr %p, ptr %p)
  ret i32 %value
}
