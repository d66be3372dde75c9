; RUN: %jlm --passes=points-to,split-states --emit=rvsdg %s | FileCheck %s
; RUN: %counts --passes=split-states %s | FileCheck %s --check-prefix=UNMARKED --allow-empty
; UNMARKED-NOT: {{[1-9][0-9]*}} split-states
@a = internal global i32 0
@b = internal global i32 0
declare void @outside()

; CHECK: [[REST:%[0-9]+]]: mem, [[A:%[0-9]+]]: mem, [[B:%[0-9]+]]: mem = split
; CHECK: [[AFTER_A:%[0-9]+]]: mem = store {{.*}}, [[A]]{{( \|.*)?$}}
; CHECK: [[AFTER_B:%[0-9]+]]: mem = store {{.*}}, [[B]]{{( \|.*)?$}}
; CHECK: [[ALL:%[0-9]+]]: mem = merge [[REST]], [[AFTER_A]], [[AFTER_B]]
; CHECK: call {{.*}}, [[ALL]]{{( \|.*)?$}}
define void @f() {
  store i32 1, ptr @a
  store i32 2, ptr @b
  call void @outside()
  ret void
}
