; RUN: %jlm -O3 --parallelize --remarks -o /dev/null %s 2>&1 | FileCheck %s --implicit-check-not='several threads'
target triple = "x86_64-unknown-linux-gnu"

@table = thread_local global [1000000 x i64] zeroinitializer

; CHECK-DAG: in by_name: did not parallelize a loop: it names a thread-local variable
define void @by_name() {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %element = getelementptr inbounds i64, ptr @table, i64 %i
  store i64 %i, ptr %element
  %next = add nsw i64 %i, 1
  %again = icmp slt i64 %next, 1000000
  br i1 %again, label %loop, label %done
done:
  ret void
}

; The caller's address is handed to the threads.
; CHECK-DAG: in by_address: made a loop run on several threads
define void @by_address() {
entry:
  %first = call ptr @llvm.threadlocal.address(ptr @table)
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %element = getelementptr inbounds i64, ptr %first, i64 %i
  store i64 %i, ptr %element
  %next = add nsw i64 %i, 1
  %again = icmp slt i64 %next, 1000000
  br i1 %again, label %loop, label %done
done:
  ret void
}
