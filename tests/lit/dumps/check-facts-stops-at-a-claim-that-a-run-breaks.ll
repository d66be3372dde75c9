; Each program breaks a promise that the analyses rely on.
; RUN: split-file %s %t
; RUN: %jlm -O0 --run %t/apart.ll
; RUN: not %jlm -O0 --run --check-facts %t/apart.ll 2>&1 | FileCheck %s --check-prefix=APART
; RUN: not %jlm -O0 --run --check-facts %t/null.ll 2>&1 | FileCheck %s --check-prefix=NULL
; RUN: not %jlm -O0 --run --check-facts %t/sign.ll 2>&1 | FileCheck %s --check-prefix=SIGN

; APART: a wrong claim: {{.*}} the accesses at {{.*}} are apart
; NULL: a wrong claim: %p{{.*}} is said to be not null, but is 0
; SIGN: a wrong claim: %x{{.*}} is said to be not below 0

;--- apart.ll
define i32 @f(ptr noalias %p, ptr %q) {
  store i32 0, ptr %p
  %v = load i32, ptr %q
  ret i32 %v
}

define i32 @main() {
  %a = alloca i32
  %v = call i32 @f(ptr %a, ptr %a)
  ret i32 %v
}

;--- null.ll
define ptr @f(ptr nonnull %p) {
  ret ptr %p
}

define i32 @main() {
  call ptr @f(ptr null)
  ret i32 0
}

;--- sign.ll
define float @f(float nofpclass(ninf nnorm nsub) %x) {
  ret float %x
}

define i32 @main() {
  call float @f(float -1.0)
  ret i32 0
}
