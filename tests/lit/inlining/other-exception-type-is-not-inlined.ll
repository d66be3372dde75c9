; RUN: %jlm -O0 %s | FileCheck %s
; CHECK: invoke void @callee()
declare void @work()
declare i32 @personality(...)

define internal void @callee() alwaysinline personality ptr @personality {
  invoke void @work() to label %done unwind label %pad
pad:
  %exception = landingpad i32 cleanup
  resume i32 %exception
done:
  ret void
}

define void @f() personality ptr @personality {
  invoke void @callee() to label %done unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
done:
  ret void
}
