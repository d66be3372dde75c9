// Otherwise they may get the same stack slot.
// RUN: %cc %s -o %t.ll
// RUN: for seed in $(seq 6); do %jlm -O1 --shuffle=$seed %t.ll | FileCheck %s || exit; done
// CHECK-NOT: call void @llvm.lifetime.end
// CHECK-COUNT-2: call void @llvm.lifetime.start
// CHECK-COUNT-2: call void @llvm.lifetime.end
long distance(void) {
  char first[64], second[64];
  return (long)first - (long)second;
}
