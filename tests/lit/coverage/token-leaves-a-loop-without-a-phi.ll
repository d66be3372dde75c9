; RUN: %jlm -O0 %s | FileCheck %s --implicit-check-not='= phi'
; RUN: %jlm -O1 --shuffle=1 %s | FileCheck %s --implicit-check-not='= phi'
; CHECK-COUNT-3: [ "convergencectrl"(token %iteration) ]
declare i1 @vote() convergent

define void @f() convergent {
  %entry = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %iteration = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %entry) ]
  %stays = call i1 @vote() [ "convergencectrl"(token %iteration) ]
  br i1 %stays, label %latch, label %break
latch:
  %more = call i1 @vote() [ "convergencectrl"(token %iteration) ]
  br i1 %more, label %loop, label %done
break:
  call i1 @vote() [ "convergencectrl"(token %iteration) ]
  br label %done
done:
  ret void
}
