; RUN: %jlm --run %s
; RUN: %jlm --run %s -- second
; RUN: not %jlm --run --pedantic %s 2>&1 | FileCheck %s --check-prefix=ALIGNMENT
; RUN: not %jlm --run --pedantic %s -- second 2>&1 | FileCheck %s --check-prefix=BOUNDS

; ALIGNMENT: an access that is not aligned to 4 bytes
; BOUNDS: a read through poison
; BOUNDS: the latest poison arose in @main: %before

@zeros = global [4 x i32] zeroinitializer

define i32 @main(i32 %argc) {
  %isFirst = icmp eq i32 %argc, 1
  br i1 %isFirst, label %first, label %second

first:
  %odd = getelementptr i8, ptr @zeros, i32 %argc
  %a = load i32, ptr %odd, align 4
  ret i32 %a

second:
  %back = sub i32 0, %argc
  %before = getelementptr inbounds i32, ptr @zeros, i32 %back
  %inside = getelementptr i32, ptr %before, i32 %argc
  %b = load i32, ptr %inside, align 4
  ret i32 %b
}
