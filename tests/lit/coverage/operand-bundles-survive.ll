; RUN: %jlm -O1 --shuffle=1 %s | FileCheck %s
; RUN: %jlm -O0 --shuffle=1 %s | FileCheck %s --check-prefix=ASSUME
; ASSUME: call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 16), "nonnull"(ptr %p) ]
; CHECK: call void %p(i32 1) [ "deopt"(i32 %sum), "kcfi"(i32 7) ]
define void @f(ptr %p, i32 %x) {
  %sum = add i32 %x, 1
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 16), "nonnull"(ptr %p) ]
  call void %p(i32 1) [ "deopt"(i32 %sum), "kcfi"(i32 7) ]
  ret void
}
