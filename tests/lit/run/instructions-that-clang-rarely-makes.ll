; RUN: %jlm --run %s | FileCheck %s
; RUN: %jlm -O3 --run %s | FileCheck %s

; Lanes that are off touch nothing, though they lie beyond the array.
; CHECK: 2 3 -1 -1
; CHECK-NEXT: 3 0 1 0
; CHECK-NEXT: 1 3 1 0
; The next variadic integer and double, a distance that the linker works out, and an alias.
; CHECK-NEXT: 7 2 8 3

@format = constant [13 x i8] c"%d %d %d %d\0A\00"
@numbers = global [3 x i32] [i32 1, i32 2, i32 3]
@same = alias i32, getelementptr (i32, ptr @numbers, i64 1)
@distance = constant i32 trunc (i64 sub (i64 ptrtoint (ptr getelementptr (i8, ptr @numbers, i64 8) to i64), i64 ptrtoint (ptr @numbers to i64)) to i32)

declare i32 @printf(ptr, ...)

define void @show(<4 x i32> %v) {
  %a = extractelement <4 x i32> %v, i32 0
  %b = extractelement <4 x i32> %v, i32 1
  %c = extractelement <4 x i32> %v, i32 2
  %d = extractelement <4 x i32> %v, i32 3
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, i32 %c, i32 %d)
  ret void
}

define void @variadic(...) {
  %list = alloca [3 x ptr]
  call void @llvm.va_start(ptr %list)
  %a = va_arg ptr %list, i32
  %number = va_arg ptr %list, double
  %b = fptosi double %number to i32
  %c = load i32, ptr @distance
  %d = load i32, ptr @same
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, i32 %c, i32 %d)
  ret void
}

define i32 @main() {
  %half = bitcast i4 3 to <4 x i1>
  %tail = call <4 x i32> @llvm.masked.load(ptr @same, <4 x i1> %half, <4 x i32> splat (i32 -1))
  call void @show(<4 x i32> %tail)

  %places = getelementptr i32, ptr @numbers, <4 x i64> <i64 2, i64 100, i64 0, i64 -100>
  %some = call <4 x i32> @llvm.masked.gather(<4 x ptr> %places, <4 x i1> <i1 1, i1 0, i1 1, i1 0>, <4 x i32> zeroinitializer)
  call void @show(<4 x i32> %some)

  call void @llvm.masked.store(<4 x i32> <i32 3, i32 1, i32 9, i32 9>, ptr @same, <4 x i1> %half)
  %all = call <4 x i32> @llvm.masked.load(ptr @numbers, <4 x i1> <i1 1, i1 1, i1 1, i1 0>, <4 x i32> zeroinitializer)
  call void @show(<4 x i32> %all)

  call void (...) @variadic(i32 7, double 2.5)
  ret i32 0
}
