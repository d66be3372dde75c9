; RUN: %jlm -O1 --shuffle=1 %s | FileCheck %s
; CHECK: call void asm sideeffect alignstack inteldialect "nop", "i"(i32 7)
; CHECK: call void asm sideeffect "", "=*m,~{memory}"(ptr elementtype(i32) %p){{.*}} !srcloc
define void @f(ptr %p, i1 %c) {
  br label %loop
loop:
  call void asm sideeffect alignstack inteldialect "nop", "i"(i32 7) memory(none) nounwind willreturn
  call void asm sideeffect "", "=*m,~{memory}"(ptr elementtype(i32) %p), !srcloc !{i64 1}
  br i1 %c, label %loop, label %done
done:
  ret void
}
