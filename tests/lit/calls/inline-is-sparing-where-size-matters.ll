; RUN: %jlm --passes=inline %s | FileCheck %s
declare void @step()
declare void @abort() noreturn

define void @medium() {
  call void @step()
  call void @step()
  call void @step()
  call void @step()
  call void @step()
  ret void
}

; CHECK-LABEL: @usual(
; CHECK-NEXT: call void @step
define void @usual() {
  call void @medium()
  ret void
}

; CHECK-LABEL: @small(
; CHECK-NEXT: call void @medium
define void @small() optsize {
  call void @medium()
  ret void
}

; CHECK-LABEL: @about_to_crash(
; CHECK-NEXT: call void @medium
define void @about_to_crash() {
  call void @medium()
  call void @abort()
  unreachable
}
