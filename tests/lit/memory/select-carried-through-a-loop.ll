; RUN: %jlm --passes=promote-locals,split-allocas %s | %link -o %t
; RUN: %run %t
@again = global i1 false

define i32 @pick(i1 %c) noinline {
entry:
  %a = alloca i32
  %b = alloca i32
  %p = alloca ptr
  store i32 1, ptr %a
  store i32 2, ptr %b
  %chosen = select i1 %c, ptr %a, ptr %b
  store ptr %chosen, ptr %p
  br label %loop
loop:
  %same = load ptr, ptr %p
  store ptr %same, ptr %p
  %more = load volatile i1, ptr @again
  br i1 %more, label %loop, label %done
done:
  %last = load ptr, ptr %p
  %value = load i32, ptr %last
  ret i32 %value
}

define i32 @main() {
  %value = call i32 @pick(i1 false)
  %status = sub i32 %value, 2
  ret i32 %status
}
