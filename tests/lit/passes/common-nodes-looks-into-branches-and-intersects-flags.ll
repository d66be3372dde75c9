; RUN: %jlm --passes=common-nodes,dead-nodes %s | FileCheck %s --implicit-check-not='= mul'
; CHECK: %outer = mul nsw i32 %x, %y
; CHECK: call void @use(i32 %outer)
; CHECK: call void @use(i32 %outer)
declare void @use(i32)

define void @f(i32 %x, i32 %y, i1 %c) {
  %outer = mul nuw nsw i32 %x, %y
  call void @use(i32 %outer)
  br i1 %c, label %then, label %done
then:
  %inner = mul nsw i32 %x, %y
  call void @use(i32 %inner)
  br label %done
done:
  ret void
}
