; RUN: %jlm --passes=merge-fills,dead-nodes -S %s | FileCheck %s

declare void @may_exit()

; CHECK-LABEL: @mixed(
; CHECK-NOT: store
; CHECK: store i32 7
; CHECK-NEXT: call void @llvm.memset.p0.i64(ptr align 8 %p, i8 0, i64 24, i1 false)
; CHECK-NEXT: ret
define void @mixed(ptr %p) {
  %at16 = getelementptr i8, ptr %p, i64 16
  store double 0.0, ptr %at16
  store ptr null, ptr %p, align 8
  %at24 = getelementptr i8, ptr %p, i64 24
  store i32 7, ptr %at24
  %at8 = getelementptr i8, ptr %p, i64 8
  store i32 0, ptr %at8
  %at12 = getelementptr i8, ptr %p, i64 12
  store i32 0, ptr %at12
  ret void
}

; CHECK-LABEL: @kept(
; CHECK-NOT: call void @llvm.memset
; CHECK: ret i32
define i32 @kept(ptr %p, ptr %q) {
  ; A gap
  %at0 = getelementptr i8, ptr %p, i64 0
  store i64 0, ptr %at0
  %at12 = getelementptr i8, ptr %p, i64 12
  store i64 0, ptr %at12
  ; Another byte
  %at20 = getelementptr i8, ptr %p, i64 20
  store i64 -1, ptr %at20
  ; A load that may see the first
  %at40 = getelementptr i8, ptr %p, i64 40
  store i64 0, ptr %at40
  %v = load i32, ptr %q
  %at48 = getelementptr i8, ptr %p, i64 48
  store i64 0, ptr %at48
  call void @may_exit()
  %at56 = getelementptr i8, ptr %p, i64 56
  store i64 0, ptr %at56
  ret i32 %v
}

; This may be `memset` itself.
; CHECK-LABEL: @no_library(
; CHECK-COUNT-2: store
define void @no_library(ptr %p) "no-builtins" {
  %at0 = getelementptr i8, ptr %p, i64 0
  store i64 0, ptr %at0
  %at8 = getelementptr i8, ptr %p, i64 8
  store i64 0, ptr %at8
  ret void
}

; CHECK-LABEL: @past_the_cache(
; CHECK-COUNT-2: store {{.*}} !nontemporal
define void @past_the_cache(ptr %p) {
  store <2 x i64> zeroinitializer, ptr %p, !nontemporal !{i32 1}
  %next = getelementptr i8, ptr %p, i64 16
  store <2 x i64> zeroinitializer, ptr %next, !nontemporal !{i32 1}
  ret void
}
