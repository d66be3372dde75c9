; RUN: jlm-opt %s --passes=points-to --pass-options='points-to<drop-stores=false>' --eval-aliases | FileCheck %s --check-prefix=ANDERSEN
; RUN: jlm-opt %s --passes='points-to<unify;drop-stores=false>' --eval-aliases | FileCheck %s --check-prefix=UNIFIED
; ANDERSEN: {{^}}0 may-alias
; UNIFIED: {{^}}1 may-alias
@a = internal global i32 0
@b = internal global i32 0

define internal i32 @both(ptr %p, ptr %q) noinline {
  store i32 1, ptr %p
  %v = load i32, ptr %q
  ret i32 %v
}

define internal i32 @either(ptr %p) noinline {
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @f() {
  %x = call i32 @both(ptr @a, ptr @b)
  %y = call i32 @either(ptr @a)
  %z = call i32 @either(ptr @b)
  %xy = add i32 %x, %y
  %sum = add i32 %xy, %z
  ret i32 %sum
}
