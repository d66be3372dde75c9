; RUN: for seed in $(seq 8); do %jlm -O1 --shuffle=$seed %s -o /dev/null || exit; done
declare i32 @next()

define void @f() {
  br label %loop
loop:
  %x = call i32 @next()
  switch i32 %x, label %no [
    i32 1, label %yes
    i32 5, label %yes
  ]
yes:
  br label %latch
no:
  br label %latch
latch:
  %more = phi i1 [ true, %yes ], [ false, %no ]
  br i1 %more, label %loop, label %done, !prof !{!"branch_weights", i32 100, i32 1}
done:
  ret void
}
