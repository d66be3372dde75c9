; RUN: opt -S %s > %t
; RUN: %jlm -O1 %s | diff - %t
target triple = "x86_64-unknown-linux-gnu"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
module asm ".ident \22kept\22"

%named = type <{ i8, ptr }>
$largest = comdat largest
@largest = weak_odr global %named <{ i8 1, ptr @tls }>, section "mine", comdat, align 32, !note !0
@tls = protected thread_local(initialexec) global i32 1
@common = common global [3 x i8] zeroinitializer
@text = unnamed_addr constant [3 x i8] c"a\00\FF"
@partial = global { i8, i32, float } { i8 undef, i32 poison, float 0x7FF4000000000000 }

!llvm.module.flags = !{!1}
!named = !{!0}
!0 = !{!"note"}
!1 = !{i32 8, !"PIC Level", i32 2}
