// RUN: %cc %s -o %t.ll
// RUN: %jlm -O0 %t.ll | FileCheck %s
// RUN: %jlm -O1 --shuffle=1 %t.ll | FileCheck %s
// CHECK-COUNT-2: br {{.*}} !llvm.loop
// CHECK-DAG: !"llvm.loop.unroll.count", i32 3
// CHECK-DAG: !"llvm.loop.vectorize.width", i32 4
void clear(int (*rows)[64], int count) {
#pragma clang loop unroll_count(3)
  for (int i = 0; i < count; i++)
#pragma clang loop vectorize_width(4)
    for (int j = 0; j < 64; j++)
      rows[i][j] = 0;
}
