; RUN: jlm-opt %s --verify-each --AAAndersenRegionAware --emit=rvsdg | FileCheck %s --check-prefix=AWARE
; RUN: jlm-opt %s --verify-each --AASteensgaardRegionAware --emit=rvsdg | FileCheck %s --check-prefix=AWARE
; RUN: jlm-opt %s --verify-each --AAAndersenAgnostic --emit=rvsdg | FileCheck %s --check-prefix=ALL
; RUN: jlm-opt %s --verify-each --AASteensgaardAgnostic --emit=rvsdg | FileCheck %s --check-prefix=ALL
; RUN: jlm-opt %s --AAAndersenRegionAware --emit=dot | grep ": mem&#123;@b&#125;\|: mem{@b}"
@a = global i32 0
@b = global i32 0

; AWARE: {{^ *}}%{{[0-9]+}}: mem{@b} = gamma
; ALL: mem{@a}, %{{[0-9]+}}: mem{@b} = gamma
define void @f(i1 %c) {
  store i32 1, ptr @a
  br i1 %c, label %then, label %end
then:
  store i32 2, ptr @b
  br label %end
end:
  ret void
}
