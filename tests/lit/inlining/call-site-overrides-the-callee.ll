; RUN: %jlm -O0 %s | FileCheck %s --implicit-check-not='call void'
; CHECK: call void @eager()
; CHECK: call void @plain()
define void @eager() alwaysinline {
  ret void
}

define void @plain() {
  ret void
}

define void @f() {
  call void @plain() alwaysinline
  call void @eager() noinline
  call void @plain()
  ret void
}
