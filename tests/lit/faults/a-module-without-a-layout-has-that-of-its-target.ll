; RUN: %jlm -O2 %s | FileCheck %s
; By LLVM's default layout the field would lie at 4, but the code generator puts it at 8.
; CHECK: getelementptr i8, ptr %pair, i64 8
target triple = "x86_64-unknown-linux-gnu"

define ptr @second(ptr %pair) {
  %field = getelementptr { i32, i64 }, ptr %pair, i32 0, i32 1
  ret ptr %field
}
