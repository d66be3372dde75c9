; RUN: %jlm --passes=dead-symbols %s | FileCheck %s --implicit-check-not=@gone
; CHECK: define void @exported
@gone.table = internal constant ptr @gone.function

define internal void @gone.function() {
  %next = load ptr, ptr @gone.table
  call void %next()
  ret void
}

define void @exported() {
  ret void
}
