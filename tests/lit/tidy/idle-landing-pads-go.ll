; RUN: %jlm --passes=tidy-blocks %s | FileCheck %s

declare i32 @__gxx_personality_v0(...)
declare void @may_throw(ptr)
declare void @clean_up()

; CHECK-LABEL: @only_resumes
; CHECK: call void @may_throw
; CHECK-NOT: landingpad
define void @only_resumes() personality ptr @__gxx_personality_v0 {
  %local = alloca i32
  call void @llvm.lifetime.start.p0(ptr %local)
  invoke void @may_throw(ptr %local) to label %end unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @llvm.lifetime.end.p0(ptr %local)
  resume { ptr, i32 } %e
end:
  ret void
}

; CHECK-LABEL: @is_unreachable
; CHECK: call void @may_throw
; CHECK-NOT: landingpad
define void @is_unreachable() personality ptr @__gxx_personality_v0 {
  invoke void @may_throw(ptr null) to label %end unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  unreachable
end:
  ret void
}

; CHECK-LABEL: @cleans_up
; CHECK: invoke void @may_throw
define void @cleans_up() personality ptr @__gxx_personality_v0 {
  invoke void @may_throw(ptr null) to label %end unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @clean_up()
  resume { ptr, i32 } %e
end:
  ret void
}

; CHECK-LABEL: @catches
; CHECK: invoke void @may_throw
define void @catches() personality ptr @__gxx_personality_v0 {
  invoke void @may_throw(ptr null) to label %end unwind label %pad
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  resume { ptr, i32 } %e
end:
  ret void
}

; CHECK-LABEL: @resumes_another
; CHECK: invoke void @may_throw
define void @resumes_another({ ptr, i32 } %other) personality ptr @__gxx_personality_v0 {
  invoke void @may_throw(ptr null) to label %end unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %other
end:
  ret void
}
