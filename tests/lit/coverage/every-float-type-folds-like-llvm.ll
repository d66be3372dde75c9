; RUN: opt -passes=instsimplify -S %s | grep 'call void' > %t
; RUN: %jlm %s | grep 'call void' | diff - %t
declare void @use(...)

define void @f() {
  %a = fdiv half 1.0, 3.0
  %b = fdiv bfloat 1.0, 3.0
  %c = frem float 7.5, -2.0
  %d = fmul double -0.0, 5.0
  %e = fdiv x86_fp80 0xK3FFF8000000000000000, 0xK4000C000000000000000
  %f = sitofp i128 -170141183460469231731687303715884105727 to fp128
  %g = fptrunc x86_fp80 %e to half
  call void (...) @use(half %a, bfloat %b, float %c, double %d, x86_fp80 %e, fp128 %f, half %g, ppc_fp128 0xM3FF00000000000003C90000000000000)
  ret void
}
