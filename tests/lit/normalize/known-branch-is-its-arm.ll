; RUN: %jlm %s | FileCheck %s --implicit-check-not='call void @never'
; CHECK: br i1 %c
; CHECK-NOT: br i1
declare void @never()
declare void @sometimes()

define void @f(i1 %c) {
  br i1 %c, label %again, label %done
again:
  br i1 %c, label %constant, label %dead
constant:
  %holds = icmp ult i32 1, 2
  br i1 %holds, label %live, label %also_dead
live:
  call void @sometimes()
  br label %done
dead:
  call void @never()
  br label %done
also_dead:
  call void @never()
  br label %done
done:
  ret void
}
