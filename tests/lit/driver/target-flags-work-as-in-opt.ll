; RUN: jlm-opt -O0 -S -mtriple=x86_64-linux-gnu -mcpu=k8 -mcpu=skylake -mattr=+avx2,-fma -mattr= -mattr=bmi %s > %t.ours
; RUN: opt -S -mtriple=x86_64-linux-gnu -mcpu=skylake -mattr=+avx2,-fma -mattr=bmi %s > %t.theirs
; RUN: diff %t.ours %t.theirs
; RUN: FileCheck %s < %t.ours
; RUN: %refused jlm-opt -mtriple=nowhere %s | grep "the triple 'nowhere' names no architecture"
; RUN: %refused jlm-opt -mtriple=aarch64 -mcpu=skylake %s | grep "has no processor 'skylake'"

; The alignment comes from the layout of the new target.
; CHECK: load i64, ptr %p, align 8
; CHECK: "target-cpu"="skylake" "target-features"="+avx2,-fma,+bmi"
; CHECK: "target-cpu"="x86-64" "target-features"="+sse2,+avx2,-fma,+bmi"
define i64 @plain(ptr %p) {
  %v = load i64, ptr %p
  ret i64 %v
}

define void @own() "target-cpu"="x86-64" "target-features"="+sse2" {
  ret void
}
