; RUN: %jlm -O1 %s | FileCheck %s
; CHECK-COUNT-4: = load
@weak = weak constant i32 1
@linkonce = linkonce constant i32 2
@loaded = externally_initialized constant i32 3
@preemptable = constant i32 4
declare void @use(i32, i32, i32, i32)

define void @f() {
  %a = load i32, ptr @weak
  %b = load i32, ptr @linkonce
  %c = load i32, ptr @loaded
  %d = load i32, ptr @preemptable
  call void @use(i32 %a, i32 %b, i32 %c, i32 %d)
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"SemanticInterposition", i32 1}
