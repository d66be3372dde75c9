; RUN: %jlm --passes=dead-symbols %s | FileCheck %s --implicit-check-not=@gone
; CHECK: source_filename
@gone.alias = internal alias ptr (), ptr @gone.function
@gone.ifunc = internal ifunc void (), ptr @gone.function

define internal ptr @gone.function() {
  ret ptr null
}
