; RUN: %jlm -O0 %s --specialize=bump:0=counter --specialize=spin:0=7 | FileCheck %s
; RUN: %refused jlm-opt -O0 %s --specialize=probe:0=7 | FileCheck %s --check-prefix=LABEL
; LABEL: inline assembly may define a label

@counter = global i32 0

; The argument may be a `restrict` pointer to the variable, so nothing tests for it.
; CHECK-LABEL: define void @bump(
; CHECK-NOT: icmp
; CHECK: ret
define void @bump(ptr %place) memory(argmem: write) {
  store i32 1, ptr %place
  ret void
}

; CHECK-LABEL: define void @spin(
; CHECK-NEXT: musttail call void @spin(
define void @spin(i32 %number) {
  musttail call void @spin(i32 %number)
  ret void
}

define void @probe(i32 %number) noinline {
  call void asm sideeffect "probe_point:", ""()
  ret void
}

; It writes a global now, and not its argument's memory.
; CHECK: define internal void @bump.specialized(ptr %place) unnamed_addr {
; CHECK-NEXT: store i32 1, ptr @counter
