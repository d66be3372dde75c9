; RUN: %jlm -O1 %s | FileCheck %s
; CHECK: load ptr, ptr %p, align 8, !tbaa !{{[0-9]+}}, !nonnull
; CHECK: load float, {{.*}} !invariant.load
; CHECK: fdiv float {{.*}} !fpmath
; CHECK: store float {{.*}} !custom
define void @f(ptr %p, float %x) {
  %q = load ptr, ptr %p, !tbaa !{!0, !0, i64 0}, !nonnull !{}
  %y = load float, ptr %q, !invariant.load !{}
  %z = fdiv float %x, %y, !fpmath !{float 2.5}
  store float %z, ptr %p, !custom !{!"mine"}
  ret void
}

!0 = !{!"pointer", !{!"root"}, i64 0}
