; The first store is still in the graph, but no state leads from it to the load.
; RUN: for seed in 1 2 3 4 5 6 7 8; do %jlm --passes=normalize,split-allocas --disable=dead-node,load-known,store-never-read --shuffle=$seed %s | FileCheck %s || exit 1; done
; CHECK: ret i32 2
define i32 @f() {
  %local = alloca i32
  store i32 1, ptr %local
  store i32 2, ptr %local
  %value = load i32, ptr %local
  ret i32 %value
}
