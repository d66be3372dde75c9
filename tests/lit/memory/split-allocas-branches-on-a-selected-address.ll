; The other address is read only if it is chosen.
; RUN: %jlm --passes=split-allocas,normalize %s | FileCheck %s --implicit-check-not='= alloca'
; CHECK-NOT: load
; CHECK: br i1 %local_wanted
; CHECK: load i32, ptr %other
define i32 @f(i1 %local_wanted, ptr %other) {
  %local = alloca i32
  store i32 7, ptr %local
  %chosen = select i1 %local_wanted, ptr %local, ptr %other
  %value = load i32, ptr %chosen
  ret i32 %value
}
