; RUN: %jlm --passes=drop-last-markers -S %s | FileCheck %s

declare void @use(ptr)

; CHECK-LABEL: @f(
; CHECK: @llvm.lifetime.end.p0(ptr %first)
; CHECK-NOT: call void @llvm.lifetime.end
define void @f(i1 %c) {
  %first = alloca i32
  %second = alloca i32
  call void @llvm.lifetime.start.p0(ptr %first)
  call void @use(ptr %first)
  call void @llvm.lifetime.end.p0(ptr %first)
  br i1 %c, label %more, label %done
more:
  call void @llvm.lifetime.start.p0(ptr %second)
  call void @use(ptr %second)
  call void @llvm.lifetime.end.p0(ptr %second)
  br label %done
done:
  ret void
}
