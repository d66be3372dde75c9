; RUN: %jlm -O1 --shuffle=1 %s | FileCheck %s
; CHECK: store atomic i32 1, ptr %p syncscope("singlethread") release, align 4
; CHECK-NEXT: load atomic volatile i32, ptr %p acquire, align 8
; CHECK-NEXT: load atomic i32, ptr %p unordered, align 4
; CHECK-NEXT: fence syncscope("agent") acq_rel
; CHECK-NEXT: atomicrmw volatile uinc_wrap ptr %p, i32 2 monotonic, align 4
; CHECK-NEXT: atomicrmw fmax ptr %p, float 1.0{{.*}} seq_cst, align 4
; CHECK-NEXT: cmpxchg weak ptr %p, i32 3, i32 4 acq_rel monotonic, align 4
define void @f(ptr %p) {
  store atomic i32 1, ptr %p syncscope("singlethread") release, align 4
  load atomic volatile i32, ptr %p acquire, align 8
  load atomic i32, ptr %p unordered, align 4
  fence syncscope("agent") acq_rel
  atomicrmw volatile uinc_wrap ptr %p, i32 2 monotonic
  atomicrmw fmax ptr %p, float 1.0 seq_cst
  cmpxchg weak ptr %p, i32 3, i32 4 acq_rel monotonic
  ret void
}
