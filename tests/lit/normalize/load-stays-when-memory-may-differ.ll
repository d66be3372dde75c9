; RUN: %jlm -O1 %s | FileCheck %s
; CHECK-COUNT-4: %value = load
declare void @clobber()

define i32 @unknown_store(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %value = load i32, ptr %p
  ret i32 %value
}

define i32 @partial_store(ptr %p) {
  %inside = getelementptr i8, ptr %p, i64 3
  store i32 1, ptr %p
  store i8 2, ptr %inside
  %value = load i32, ptr %p
  ret i32 %value
}

define i32 @call(ptr %p) {
  store i32 1, ptr %p
  call void @clobber()
  %value = load i32, ptr %p
  ret i32 %value
}

define i32 @fence(ptr %p) {
  store i32 1, ptr %p
  fence seq_cst
  %value = load i32, ptr %p
  ret i32 %value
}
