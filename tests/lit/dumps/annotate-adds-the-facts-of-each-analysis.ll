; RUN: %jlm --passes=merge-gammas,simplify --emit=rvsdg --annotate=values,loops,memory,frequencies %s | FileCheck %s
; RUN: %jlm --passes=merge-gammas,simplify --print-after=simplify --function=f --annotate=loops %s -o %t 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LOOPS --implicit-check-not=frequency --implicit-check-not=escape
; RUN: %jlm -O0 --emit=rvsdg --annotate=memory --function=twice %s | FileCheck %s --check-prefix=MEMORY
; RUN: %jlm -O0 --emit=json --annotate=memory --function=twice %s | FileCheck %s --check-prefix=JSON
; RUN: %jlm -O0 --emit=dot --annotate=memory --function=twice %s | FileCheck %s --check-prefix=DOT
; RUN: %jlm --annotate=values %s -o %t 2>&1 | FileCheck %s --check-prefix=IDLE
; RUN: not %jlm --annotate=colours --emit=rvsdg %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN

; LOOPS: ; the trip count is 25
; JSON: "operation":"store{{[^}]*}}"facts":["never read"]
; DOT: >never read</font>
; IDLE: warning: {{.*}}--annotate has no effect without --emit=rvsdg
; UNKNOWN: error: {{.*}}colours

declare void @keep(ptr)

; CHECK-LABEL: @f: ptr = lambda
; CHECK-NEXT: ; it is entered 1 times
; CHECK-DAG: %private.{{.*}} = alloca {{.*}} is not null, aligned to 4; does not escape
; CHECK-DAG: %shared.{{.*}} = alloca {{.*}}; may escape
; CHECK: theta
; CHECK-NEXT: ; the frequency is 32
; CHECK-NEXT: ; the trip count is 25
; CHECK-NEXT: ; [[I:%i.[0-9]+]] = {0, +, 4}
; CHECK-NEXT: ; [[I]] is 0..99, low bits 00
; CHECK-DAG: %term.{{.*}} = load {{.*}}; the loop does not write what it reads
; CHECK-DAG: %next.{{.*}} = add nsw {{.*}} ; %next.{{[0-9]+}} is 4..103, low bits 00
define void @f(i32 %x) {
entry:
  %private = alloca [2 x i32]
  %shared = alloca i32
  %element = getelementptr i32, ptr %private, i32 %x
  store i32 %x, ptr %element
  call void @keep(ptr %shared)
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %term = load i32, ptr %private
  store i32 %term, ptr %shared
  %next = add nsw i32 %i, 4
  %more = icmp slt i32 %next, 100
  br i1 %more, label %loop, label %done
done:
  call void @keep(ptr %shared)
  ret void
}

; MEMORY: store {{.*}} ; never read
; MEMORY: [[STATE:%[0-9]+]]: mem = store
; MEMORY: load {{.*}} ; the last access is [[STATE]]
define i32 @twice(ptr %p) {
  store i32 1, ptr %p
  store i32 2, ptr %p
  %v = load i32, ptr %p
  ret i32 %v
}
