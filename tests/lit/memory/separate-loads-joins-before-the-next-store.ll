; RUN: %jlm --passes=separate-loads --emit=rvsdg %s | FileCheck %s
; CHECK: [[FIRST:%[0-9]+]]: mem = load {{.*}}, [[START:%[0-9]+]]{{$}}
; CHECK: [[SECOND:%[0-9]+]]: mem = load {{.*}}, [[START]]{{$}}
; CHECK: [[BOTH:%[0-9]+]]: mem = join [[FIRST]], [[SECOND]]
; CHECK: [[STORED:%[0-9]+]]: mem = store {{.*}}, [[BOTH]]{{$}}
; CHECK: load {{.*}}, [[STORED]]{{$}}
define i32 @f(ptr %p, ptr %q, ptr %r) {
  %a = load i32, ptr %p
  %b = load i32, ptr %q
  %sum = add i32 %a, %b
  store i32 %sum, ptr %r
  %c = load i32, ptr %p
  ret i32 %c
}
