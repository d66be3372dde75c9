; RUN: %jlm -O2 -S %s | FileCheck %s
; CHECK: store i32 1, ptr %p
define void @f(i1 %c, ptr %p, ptr %out) {
entry:
  br i1 %c, label %none, label %join
none:
  store i32 1, ptr %p
  br label %join
join:
  %q = phi ptr [ null, %none ], [ %p, %entry ]
  %v = load {}, ptr %q
  store {} %v, ptr %out
  ret void
}
