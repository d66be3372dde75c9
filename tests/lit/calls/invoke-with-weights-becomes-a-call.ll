; An invoke has a weight for each successor, which a call may not have.
; RUN: %jlm --passes=infer-effects %s | FileCheck %s --implicit-check-not='invoke void'
; CHECK: call void @callee()
@g = global i32 0
declare i32 @__gxx_personality_v0(...)

define void @callee() noinline {
  store i32 1, ptr @g
  ret void
}

define i32 @f() personality ptr @__gxx_personality_v0 {
  invoke void @callee() to label %returned unwind label %unwound, !prof !0
returned:
  ret i32 0
unwound:
  %exception = landingpad { ptr, i32 } catch ptr null
  ret i32 1
}

!0 = !{!"branch_weights", i32 100, i32 1}
