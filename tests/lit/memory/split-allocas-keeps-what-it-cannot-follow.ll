; RUN: %jlm --passes=split-allocas %s | FileCheck %s
declare void @use(ptr)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

; CHECK: %passed = alloca
define i32 @passed_to_a_call() {
  %passed = alloca i32
  call void @use(ptr %passed)
  %value = load i32, ptr %passed
  ret i32 %value
}

; CHECK: %stored = alloca
define void @stored_as_a_value(ptr %out) {
  %stored = alloca i32
  store ptr %stored, ptr %out
  ret void
}

; CHECK: %indexed = alloca
define i32 @variable_index(i64 %i) {
  %indexed = alloca [2 x i32]
  store i32 1, ptr %indexed
  %address = getelementptr i32, ptr %indexed, i64 %i
  %value = load i32, ptr %address
  ret i32 %value
}

; CHECK: %short = alloca
define i64 @past_the_end() {
  %short = alloca i32
  %value = load i64, ptr %short
  ret i64 %value
}

; CHECK: %watched = alloca
; CHECK: call void @llvm.memset
define i32 @volatile_fill() {
  %watched = alloca i32
  call void @llvm.memset.p0.i64(ptr %watched, i8 0, i64 4, i1 true)
  %value = load i32, ptr %watched
  ret i32 %value
}

; CHECK: %bit = alloca
define i8 @partial_byte(i1 %flag) {
  %bit = alloca i8
  store i1 %flag, ptr %bit
  %value = load i8, ptr %bit
  ret i8 %value
}

; CHECK: %far = alloca
define i64 @pointer_of_another_space(ptr addrspace(1) %p) {
  %far = alloca i64
  store ptr addrspace(1) %p, ptr %far
  %value = load i64, ptr %far
  ret i64 %value
}
