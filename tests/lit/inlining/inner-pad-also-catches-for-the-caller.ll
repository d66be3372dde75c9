; RUN: %jlm -O0 %s | FileCheck %s --implicit-check-not='resume {'
; CHECK: landingpad
; CHECK-NEXT: catch ptr @inner
; CHECK-NEXT: catch ptr @outer
@inner = external constant ptr
@outer = external constant ptr
declare void @work()
declare i32 @personality(...)

define internal void @callee() alwaysinline personality ptr @personality {
  invoke void @work() to label %done unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } catch ptr @inner
  resume { ptr, i32 } %exception
done:
  ret void
}

define i1 @f() personality ptr @personality {
  invoke void @callee() to label %done unwind label %pad
pad:
  landingpad { ptr, i32 } catch ptr @outer
  ret i1 false
done:
  ret i1 true
}
