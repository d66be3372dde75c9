; RUN: %jlm --passes=drop-inlined %s | FileCheck %s --implicit-check-not=@unused
@pointer = global ptr @address_taken

define internal void @unused() alwaysinline {
  ret void
}

; It may be called through the pointer.
; CHECK: define internal void @address_taken(
define internal void @address_taken() alwaysinline {
  ret void
}

; Another module may call it.
; CHECK: define void @exported(
define void @exported() alwaysinline {
  ret void
}

; Without the attribute, it is left to `dead-symbols`.
; CHECK: define internal void @ordinary(
define internal void @ordinary() {
  ret void
}
