; RUN: %jlm --passes=dead-nodes %s | FileCheck %s

; CHECK-LABEL: @plain(
; CHECK-NEXT: ret void
define void @plain(i32 %x) {
  %unused = add i32 %x, 1
  ret void
}

; Nothing uses this value either, but the access can be observed.
; CHECK-LABEL: @observable(
; CHECK-NEXT: load volatile i32
define void @observable(ptr %p) {
  %unused = load volatile i32, ptr %p
  ret void
}
