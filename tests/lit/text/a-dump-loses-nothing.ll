; RUN: %jlm -O0 %s -o %t.rvsdg
; RUN: %jlm -O0 %t.rvsdg --emit=rvsdg | cmp - %t.rvsdg
; A numbered struct comes back with a name.
; RUN: diff <(%jlm -O0 -S < %s) <(%jlm -O0 -S < %t.rvsdg | sed 's/"#0"/0/')

source_filename = "all.c"
target triple = "x86_64-unknown-linux-gnu"

module asm "nop"

%0 = type { i8, i64 }
%"a b" = type <{ i8, %0 }>
$group = comdat any

@0 = private constant [70 x i8] c"a string that is longer than any that a picture of the graph shows \22;\00"
@nans = weak_odr global [3 x float] [float 0x7FF8000020000000, float -0.0, float 0xFFF0000000000000], section "own", comdat($group), !note !0
@wide = thread_local(initialexec) global { i128, x86_fp80 } { i128 -170141183460469231731687303715884105728, x86_fp80 0xK7FFFC000000000000001 }
@distance = global i64 sub (i64 ptrtoint (ptr @nans to i64), i64 ptrtoint (ptr @0 to i64))
@far = external addrspace(3) global i32
@llvm.used = appending global [1 x ptr] [ptr @nans], section "llvm.metadata"
@other = hidden alias i32 (i32, ptr), ptr @choose

declare i32 @personality(...)
declare cc 78 void @callee(ptr byval(%0), ...)

define i32 @choose(i32 %x, ptr %p) comdat($group) personality ptr @personality {
  %slot = alloca %"a b", align 32
  switch i32 %x, label %third [ i32 9, label %first
                                i32 2, label %second
                                i32 5, label %first ], !prof !1

first:
  %old = atomicrmw volatile nand ptr %p, i32 %x syncscope("agent") acq_rel, align 16
  %far = load i32, ptr addrspace(3) @far, !nontemporal !2, !a\20kind !0
  ret i32 %far

second:
  invoke cc 78 void (ptr, ...) @callee(ptr byval(%0) %slot, i8 signext 1) [ "deopt"(i32 %x) ]
          to label %third unwind label %pad

third:
  %y = tail call i32 asm sideeffect inteldialect "mov $0, $1", "=r,r"(i32 %x)
  ret i32 %y

pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr @0 filter [1 x ptr] [ptr @nans]
  resume { ptr, i32 } %caught
}

!named = !{!0}
!0 = !{!"note", ptr @distance}
!1 = !{!"branch_weights", i32 1, i32 2, i32 3, i32 4}
!2 = !{i32 1}
