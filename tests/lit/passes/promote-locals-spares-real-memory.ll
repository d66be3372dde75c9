; RUN: %counts --passes=promote-locals %s | grep -w '0 promote-locals'
declare void @use(ptr)

define i8 @f() {
  %escaping = alloca i32
  %volatile = alloca i32
  %punned = alloca i32
  call void @use(ptr %escaping)
  store volatile i32 1, ptr %volatile
  store i32 1, ptr %punned
  %byte = load i8, ptr %punned
  ret i8 %byte
}
