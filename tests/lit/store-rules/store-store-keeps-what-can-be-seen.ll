; RUN: %counts %s | grep -w '0 NormalizeStoreStore'
; RUN: %jlm --shuffle=1 %s | grep -c 'store.* 1, ptr' | grep -x 7
declare void @observe() memory(read) nounwind

define void @narrower(ptr %p) {
  store i32 1, ptr %p
  store i16 2, ptr %p
  ret void
}

define void @other_address(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  ret void
}

define i32 @load_between(ptr %p, ptr %q) {
  store i32 1, ptr %p
  %seen = load i32, ptr %q
  store i32 2, ptr %p
  ret i32 %seen
}

define void @call_between(ptr %p) {
  store i32 1, ptr %p
  call void @observe()
  store i32 2, ptr %p
  ret void
}

define void @first_is_volatile(ptr %p) {
  store volatile i32 1, ptr %p
  store i32 2, ptr %p
  ret void
}

define void @first_is_atomic(ptr %p) {
  store atomic i32 1, ptr %p release, align 4
  store i32 2, ptr %p
  ret void
}

define void @second_is_conditional(ptr %p, i1 %c) {
  store i32 1, ptr %p
  br i1 %c, label %again, label %done
again:
  store i32 2, ptr %p
  br label %done
done:
  ret void
}
