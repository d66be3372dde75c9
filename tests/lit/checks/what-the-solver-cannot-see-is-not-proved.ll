; RUN: %refused jlm-opt --prove %s | FileCheck %s

; CHECK: undecided: whether tgt_null refines src_null, since {{.*}} null_pointer_is_valid
define i1 @src_null(ptr %p) null_pointer_is_valid {
  %v = load i8, ptr %p
  %r = icmp eq ptr %p, null
  ret i1 %r
}
define i1 @tgt_null(ptr %p) null_pointer_is_valid {
  ret i1 false
}

; CHECK-NEXT: undecided: whether tgt_denormal {{.*}} "denormal-fp-math"
define float @src_denormal(float %x) "denormal-fp-math"="preserve-sign,preserve-sign" {
  ret float %x
}
define float @tgt_denormal(float %x) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = fmul float %x, 1.0
  ret float %r
}

; CHECK-NEXT: undecided: whether tgt_metadata {{.*}} !noundef
define i8 @src_metadata(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_metadata(ptr %p) {
  %v = load i8, ptr %p, !noundef !{}
  ret i8 %v
}

; CHECK-NEXT: undecided: whether tgt_attribute {{.*}} memory(none)
define i8 @src_attribute(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_attribute(ptr %p) memory(none) {
  %v = load i8, ptr %p
  ret i8 %v
}

; CHECK-NEXT: undecided: whether tgt_rounding {{.*}} another rounding
define half @src_rounding(half %x) {
  %r = fdiv half %x, 3.0
  ret half %r
}
define half @tgt_rounding(half %x) {
  %r = fdiv arcp half %x, 3.0
  ret half %r
}

; CHECK-NEXT: undecided: whether tgt_undef {{.*}} an undef in the target
define i8 @src_undef() {
  %r = freeze i8 undef
  ret i8 %r
}
define i8 @tgt_undef() {
  ret i8 undef
}

; CHECK-NEXT: undecided: whether tgt_lifetime {{.*}} lifetime
define void @src_lifetime() {
  ret void
}
define void @tgt_lifetime() {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  store i8 0, ptr %a
  ret void
}

; CHECK-NEXT: refuted: tgt_branch
; CHECK-NEXT: With %a = poison, only the replacement has undefined behaviour.
define void @src_branch(i1 %a) {
  ret void
}
define void @tgt_branch(i1 %a) {
  br i1 %a, label %end, label %end
end:
  ret void
}

; CHECK-NEXT: refuted: tgt_overlap
; CHECK-NEXT: only the replacement has undefined behaviour.
define void @src_overlap(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 3, i1 false)
  ret void
}
define void @tgt_overlap(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 3, i1 false)
  ret void
}

; CHECK-NEXT: proved: tgt_constant
@pair = constant { i32, i32 } { i32 1, i32 5 }
define i32 @src_constant() {
  %v = load i32, ptr @pair
  ret i32 %v
}
define i32 @tgt_constant() memory(none) nounwind {
  ret i32 1
}

; CHECK-NEXT: undecided: whether tgt_address {{.*}} holds addresses
@address = constant ptr @pair
define ptr @src_address() {
  %v = load ptr, ptr @address
  ret ptr %v
}
define ptr @tgt_address() {
  ret ptr @pair
}
