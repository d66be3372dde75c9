// RUN: %cc --target=x86_64-linux-gnu %s | %jlm -Os | FileCheck %s
void work(int);

// CHECK-LABEL: @early_exit
// CHECK: phi i64
// CHECK-NOT: = sext
void early_exit(const int *a, int n) {
  for (int i = 0; i < n; i++) {
    if (a[i] == 0)
      break;
    work(a[i]);
  }
}
