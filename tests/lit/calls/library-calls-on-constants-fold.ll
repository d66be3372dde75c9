; RUN: %jlm --passes=normalize %s | FileCheck %s
@text = constant [6 x i8] c"ab\00cd\00"
@high = constant [2 x i8] c"\FF\00"
@unterminated = constant [2 x i8] c"ab"
@variable = global [3 x i8] c"ab\00"
declare i64 @strlen(ptr)
declare i32 @memcmp(ptr, ptr, i64)

; CHECK: ret i64 1
define i64 @from_the_middle() {
  %length = call i64 @strlen(ptr getelementptr (i8, ptr @text, i64 1))
  ret i64 %length
}

; CHECK: ret i32 1
define i32 @bytes_are_unsigned() {
  %order = call i32 @memcmp(ptr @high, ptr @text, i64 1)
  ret i32 %order
}

; CHECK: ret i32 0
define i32 @no_bytes(ptr %p, ptr %q) {
  %order = call i32 @memcmp(ptr %p, ptr %q, i64 0)
  ret i32 %order
}

; CHECK-LABEL: @unknown(
; CHECK-COUNT-3: call i64 @strlen
; CHECK: call i32 @memcmp
define void @unknown() {
  %a = call i64 @strlen(ptr @unterminated)
  %b = call i64 @strlen(ptr @variable)
  %c = call i64 @strlen(ptr @text) nobuiltin
  %d = call i32 @memcmp(ptr @high, ptr @text, i64 3)
  ret void
}

; CHECK-LABEL: @without_library(
; CHECK: call i64 @strlen
define i64 @without_library() "no-builtins" {
  %length = call i64 @strlen(ptr @text)
  ret i64 %length
}
