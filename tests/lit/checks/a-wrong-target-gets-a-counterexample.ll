; RUN: %refused jlm-opt --prove %s | FileCheck %s

; CHECK: refuted: tgt does not refine src
; CHECK-NEXT: With %x = -1, the original gives 0 and the replacement -1.
define i8 @src(i8 %x) {
  %r = sdiv i8 %x, 2
  ret i8 %r
}
define i8 @tgt(i8 %x) {
  %r = ashr i8 %x, 1
  ret i8 %r
}

; CHECK-NEXT: refuted: tgt_poison
; CHECK-NEXT: With %a = 0, %b = poison, the original gives 0 and the replacement poison.
define i1 @src_poison(i1 %a, i1 %b) {
  %r = select i1 %a, i1 %b, i1 false
  ret i1 %r
}
define i1 @tgt_poison(i1 %a, i1 %b) {
  %r = and i1 %a, %b
  ret i1 %r
}

; CHECK-NEXT: refuted: tgt_trap
; CHECK-NEXT: With %x = 0, only the replacement has undefined behaviour.
define i32 @src_trap(i32 %x) {
  ret i32 1
}
define i32 @tgt_trap(i32 %x) {
  %r = udiv i32 %x, %x
  ret i32 %r
}

; CHECK-NEXT: refuted: tgt_alias
; CHECK-NEXT: the original gives 2 and the replacement 1.
define i8 @src_alias(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_alias(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  ret i8 1
}

; CHECK-NEXT: refuted: tgt_store
; CHECK-NEXT: the two leave different bytes in memory
define void @src_store(ptr %p) {
  store i8 1, ptr %p
  ret void
}
define void @tgt_store(ptr %p) {
  ret void
}

; CHECK-NEXT: error: {{.*}}.ll: not proved: tgt, tgt_poison, tgt_trap, tgt_alias, tgt_store
