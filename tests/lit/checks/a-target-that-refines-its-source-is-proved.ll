; RUN: jlm-opt --prove %s | FileCheck %s

; CHECK: proved: tgt refines src
define i32 @src(i32 %x, i32 %y) {
  %sum = add nsw i32 %x, %y
  %less = icmp slt i32 %sum, %x
  %r = zext i1 %less to i32
  ret i32 %r
}
define i32 @tgt(i32 %x, i32 %y) {
  %r = lshr i32 %y, 31
  ret i32 %r
}

; CHECK-NEXT: proved: tgt_branch refines src_branch
define i64 @src_branch(i64 %x, i64 %y) {
  %less = icmp ult i64 %x, %y
  br i1 %less, label %first, label %second
first:
  ret i64 %x
second:
  ret i64 %y
}
define i64 @tgt_branch(i64 %x, i64 %y) {
  %r = call i64 @llvm.umin.i64(i64 %x, i64 %y)
  ret i64 %r
}

; CHECK-NEXT: proved: tgt_memory refines src_memory
define i16 @src_memory(ptr %p, i16 %x) {
  store i16 0, ptr %p
  store i16 %x, ptr %p
  %r = load i16, ptr %p
  ret i16 %r
}
define i16 @tgt_memory(ptr %p, i16 %x) {
  store i16 %x, ptr %p
  ret i16 %x
}

; CHECK-NEXT: proved: tgt_lanes refines src_lanes
define <2 x float> @src_lanes(<2 x float> %v) {
  %r = fadd nsz <2 x float> %v, zeroinitializer
  ret <2 x float> %r
}
define <2 x float> @tgt_lanes(<2 x float> %v) {
  ret <2 x float> %v
}

; CHECK-NEXT: proved: tgt_assumed refines src_assumed
define i8 @src_assumed(i8 %x) {
  %positive = icmp sgt i8 %x, 0
  call void @llvm.assume(i1 %positive)
  %r = sdiv i8 %x, 2
  ret i8 %r
}
define i8 @tgt_assumed(i8 %x) {
  %r = ashr i8 %x, 1
  ret i8 %r
}
