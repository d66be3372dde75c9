// RUN: %cc %s | %jlm --passes=split-allocas,normalize - | FileCheck %s --implicit-check-not='= alloca' --implicit-check-not='= load'
// CHECK: define {{.*}}@balance
// CHECK: phi i32
int balance(int n) {
  struct {
    int odd, even;
  } sums = {0, 0};
  for (int i = 0; i < n; ++i) {
    if (i & 1)
      sums.odd += i;
    else
      sums.even += i;
  }
  return sums.odd - sums.even;
}
