; RUN: %jlm --passes=globals,normalize %s | FileCheck %s
@public = global i32 1
@written = internal global i32 1
@passed = internal global i32 1
@named_by_data = internal global i32 1
@aliased = internal global i32 1
@used = internal global i32 1
@set_by_loader = internal externally_initialized global i32 1
@atomic = internal global i32 1

@data = global ptr @named_by_data
@alias = alias i32, ptr @aliased
@llvm.used = appending global [1 x ptr] [ptr @used], section "llvm.metadata"

declare void @use(...)

define void @write() {
  store i32 2, ptr @written
  call void (...) @use(ptr @passed)
  %old = atomicrmw add ptr @atomic, i32 1 monotonic
  ret void
}

; CHECK-LABEL: @read(
; CHECK-COUNT-8: = load i32
define void @read() {
  %a = load i32, ptr @public
  %b = load i32, ptr @written
  %c = load i32, ptr @passed
  %d = load i32, ptr @named_by_data
  %e = load i32, ptr @aliased
  %f = load i32, ptr @used
  %g = load i32, ptr @set_by_loader
  %h = load i32, ptr @atomic
  call void (...) @use(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f, i32 %g, i32 %h)
  ret void
}
