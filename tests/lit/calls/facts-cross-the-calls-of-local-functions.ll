; RUN: %jlm --passes=arguments,simplify,infer-effects,simplify -S %s | FileCheck %s

@global = global i32 0

; CHECK-LABEL: define internal range(i32 0, 16) i32 @nibble(i32 %x)
define internal i32 @nibble(i32 %x) {
  %low = and i32 %x, 15
  ret i32 %low
}

; CHECK-LABEL: define {{.*}} @checks(ptr nonnull captures({{.*}}) %p, i32 range(i32 0, 256) %n, double nofpclass({{.*}}) %d)
; CHECK-NEXT: store i1 false, ptr %p
define internal void @checks(ptr %p, i32 %n, double %d) {
  %isNull = icmp eq ptr %p, null
  %isLarge = icmp sgt i32 %n, 255
  %isNegative = fcmp olt double %d, 0.0
  %either = or i1 %isNull, %isLarge
  %any = or i1 %either, %isNegative
  store i1 %any, ptr %p
  ret void
}

; One call passes anything.
; CHECK-LABEL: define {{.*}} @mixed(i32 %n)
; CHECK: icmp
define internal i1 @mixed(i32 %n) {
  %isLarge = icmp sgt i32 %n, 255
  ret i1 %isLarge
}

; Another module may call it with anything, and may have another body.
; CHECK-LABEL: define linkonce_odr i32 @shared(i32 %x)
define linkonce_odr i32 @shared(i32 %x) {
  %low = and i32 %x, 15
  ret i32 %low
}

; Whoever else calls it, this is the body that runs.
; CHECK-LABEL: define range(i32 0, 16) i32 @exported(i32 %x)
define i32 @exported(i32 %x) {
  %low = and i32 %x, 15
  ret i32 %low
}

; CHECK-LABEL: define i1 @f(
; CHECK: ret i1 true
define i1 @f(i32 %x, i8 %byte, ptr dereferenceable(1) %p) {
  %wide = zext i8 %byte to i32
  %real = uitofp i8 %byte to double
  call void @checks(ptr @global, i32 %wide, double %real)
  call void @checks(ptr %p, i32 7, double 2.0)
  call i1 @mixed(i32 %wide)
  call i1 @mixed(i32 %x)
  call i32 @shared(i32 %wide)
  call i32 @exported(i32 %wide)
  %low = call i32 @nibble(i32 %x)
  %fits = icmp ult i32 %low, 16
  ret i1 %fits
}
