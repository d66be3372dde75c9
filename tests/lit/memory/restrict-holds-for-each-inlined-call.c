// RUN: %cc %s | %jlm -O2 - > %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: jlm-opt --run %t.ll

static inline void add(int *restrict sum, const int *restrict row, int n) {
  for (int i = 0; i < n; i++)
    *sum = *sum * 3 + row[i];
}

// The sum is loaded once, before the loop.
// CHECK-LABEL: @total(
// CHECK-SAME: ptr {{[a-z ]*}}[[SUM:%[a-z0-9]+]],
// CHECK: load i32, ptr [[SUM]]
// CHECK: phi
// CHECK-NOT: load i32, ptr [[SUM]]
// CHECK: ret void
__attribute__((noinline)) void total(int *sum, const int *row, int n) {
  add(sum, row, n);
}

static inline void copy(int *restrict to, const int *restrict from) {
  *to = *from + 1;
}

// What one call writes, the next one reads.
__attribute__((noinline)) void chain(int **to, int *from, int n) {
  for (int i = 0; i < n; i++)
    copy(to[i], from + i);
}
__attribute__((noinline)) void swap(int *p, int *q) {
  for (int i = 0; i < 2; i++)
    copy(p, q), copy(q, p);
}

int main(void) {
  int row[33] = {0}, *to[32];
  for (int i = 0; i < 32; i++)
    to[i] = row + i + 1;
  chain(to, row, 32);
  swap(row, row + 32);
  return row[32] != 36;
}
