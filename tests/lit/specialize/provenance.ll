; Each function calls a pointer, and the report says where that came from.

; RUN: %jlm -O0 --print-provenance %s -o /dev/null 2>&1 | FileCheck %s

@table = constant { i32, [2 x ptr] } { i32 0, [2 x ptr] [ptr @first, ptr @second] }
@hook = global ptr @first

declare void @first()
declare void @second()
declare void @keep(ptr)

; CHECK-LABEL: @through_memory: call through %f
; CHECK-NEXT: the callee is bytes 24..31 at argument 1
define void @through_memory(ptr %other, ptr %holder) {
  %copy = alloca [4 x ptr]
  %slot = alloca ptr
  %inner = getelementptr i8, ptr %holder, i64 16
  call void @llvm.memcpy(ptr %copy, ptr %inner, i64 32, i1 false)
  store ptr %other, ptr %copy
  %field = getelementptr [4 x ptr], ptr %copy, i64 0, i64 1
  %number = load i64, ptr %field
  store i64 %number, ptr %slot
  ; Neither local has escaped.
  call void @first()
  %f = load ptr, ptr %slot
  call void %f()
  ret void
}

; CHECK-LABEL: @through_integers:
; CHECK-NEXT: the callee is bytes 8..15 of argument 0, plus 4
define void @through_integers(i128 %both, i64 %noise) {
  %high = lshr i128 %both, 64
  %word = trunc i128 %high to i64
  %low = trunc i64 %word to i32
  %top = and i64 %word, -4294967296
  %bottom = zext i32 %low to i64
  %again = or i64 %top, %bottom
  %pair = insertvalue { i64, i64 } poison, i64 %again, 1
  %filled = insertvalue { i64, i64 } %pair, i64 %noise, 0
  %out = extractvalue { i64, i64 } %filled, 1
  %pointer = inttoptr i64 %out to ptr
  %back = ptrtoint ptr %pointer to i64
  %sum = add i64 %back, 4
  %f = inttoptr i64 %sum to ptr
  call void %f()
  ret void
}

define ptr @get(ptr %object) {
  %field = getelementptr i8, ptr %object, i64 8
  %value = load ptr, ptr %field
  ret ptr %value
}

; CHECK-LABEL: @through_a_call:
; CHECK-NEXT: the callee is the address @second
define void @through_a_call() {
  %f = call ptr @get(ptr getelementptr (i8, ptr @table, i64 8))
  call void %f()
  ret void
}

; CHECK-LABEL: @virtual:
; CHECK-NEXT: the callee is bytes 16..23 at the pointer at byte 0 at argument 0
define void @virtual(ptr %object) {
  %methods = load ptr, ptr %object
  %slot = getelementptr ptr, ptr %methods, i64 2
  %f = load ptr, ptr %slot
  call void %f()
  ret void
}

; CHECK-LABEL: @variable: call through %before
; CHECK-NEXT: the callee is bytes 0..7 at @hook
; CHECK-NEXT: @variable: call through %after
; CHECK-NEXT: the callee is unknown: a call may write it
define void @variable() {
  %before = load ptr, ptr @hook
  call void %before()
  %after = load ptr, ptr @hook
  call void %after()
  ret void
}

; CHECK-LABEL: @arms: call through %agreed
; CHECK-NEXT: the callee is bytes 0..7 of argument 1
; CHECK-NEXT: @arms: call through %disputed
; CHECK-NEXT: the callee is unknown: it depends on the way that is taken
define void @arms(i1 %c, ptr %f) {
  %slot = alloca ptr
  br i1 %c, label %left, label %right
left:
  store ptr %f, ptr %slot
  br label %join
right:
  %same = select i1 %c, ptr %f, ptr %f
  store ptr %same, ptr %slot
  br label %join
join:
  %disputed = phi ptr [ %f, %left ], [ @first, %right ]
  %agreed = load ptr, ptr %slot
  call void %agreed()
  call void %disputed()
  ret void
}

; CHECK-LABEL: @loop: call through %kept
; CHECK-NEXT: the callee is bytes 0..7 of argument 0
; CHECK-NEXT: @loop: call through %moving
; CHECK-NEXT: the callee is unknown: a loop changes it
define void @loop(ptr %f, i1 %c) {
entry:
  br label %body
body:
  %kept = phi ptr [ %f, %entry ], [ %again, %body ]
  %moving = phi ptr [ %f, %entry ], [ %next, %body ]
  call void %kept()
  call void %moving()
  %again = select i1 %c, ptr %kept, ptr %f
  %next = getelementptr i8, ptr %moving, i64 8
  br i1 %c, label %body, label %exit
exit:
  ret void
}

define i32 @use(ptr %closure) {
  %a = load i32, ptr %closure
  %second = getelementptr i8, ptr %closure, i64 4
  %b = load i32, ptr %second
  store i32 %a, ptr %second
  ret i32 %b
}

; CHECK-LABEL: @passes_on: call to @use
; CHECK-NEXT: argument 0 is the address %holder{{.*}}, plus 8
; CHECK-NEXT: bytes 0..3: the constant 7{{$}}
; CHECK-NEXT: bytes 4..7: bytes 4..7 of argument 0; the callee may change them
; CHECK-NEXT: @passes_on: call to @use
; CHECK-NEXT: argument 0 is the address %escaped
; CHECK-NEXT: bytes 0..3: unknown: a call may write it
define void @passes_on(i64 %packed) {
  %holder = alloca [2 x i64]
  %escaped = alloca i64
  %closure = getelementptr i8, ptr %holder, i64 8
  store i64 %packed, ptr %closure
  store i32 7, ptr %closure
  store i64 0, ptr %escaped
  call void @keep(ptr %escaped)
  call i32 @use(ptr %closure)
  call i32 @use(ptr %escaped)
  ret void
}
