// RUN: %cc --target=x86_64-linux-gnu %s | %jlm -O2 | FileCheck %s -DN=4 --check-prefixes=CHECK,OWN
// RUN: %cc --target=x86_64-linux-gnu -mavx2 %s | %jlm -O2 | FileCheck %s -DN=8
// RUN: %cc --target=aarch64-linux-gnu %s | %jlm -O2 | FileCheck %s -DN=4
// RUN: %cc --target=i686-linux-gnu -msse2 %s | %jlm -O2 | FileCheck %s -DN=4
// RUN: %cc --target=riscv64-linux-gnu -march=rv64gc %s | %jlm -O2 | FileCheck %s --check-prefix=NONE
// RUN: %cc --target=x86_64-linux-gnu -mno-implicit-float %s | %jlm -O2 | FileCheck %s --check-prefix=NONE
// RUN: %cc --target=x86_64-linux-gnu %s | %jlm -O1 | FileCheck %s --check-prefix=NONE
// RUN: %cc --target=x86_64-linux-gnu %s | %jlm -Os | FileCheck %s --check-prefix=NONE
// NONE-NOT: x i32>

// CHECK-LABEL: @add
// CHECK: add nsw <[[N]] x i32>
void add(int *a, const int *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] += b[i];
}

#ifdef __x86_64__
// OWN-LABEL: @with_features_of_its_own
// OWN: add nsw <8 x i32>
__attribute__((target("avx2"))) void with_features_of_its_own(int *a, const int *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] += b[i];
}
#endif
