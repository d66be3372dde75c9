// RUN: %cxx %s | %jlm --passes=promote-locals,simplify,stack-allocate - | FileCheck %s
#include <cstdlib>

extern "C" {
void keep(int *);
[[gnu::noinline]] static int sum(const int *row, int n) {
  return n ? row[n - 1] + sum(row, n - 1) : 0;
}
[[gnu::noinline]] static void release(int *row) {
  std::free(row);
}

// CHECK-LABEL: @lent(
// CHECK: alloca [32 x i8], align 16
// CHECK: memset
// CHECK-NOT: @{{calloc|free}}
// CHECK: ret
int lent(int i) {
  int *row = static_cast<int *>(std::calloc(8, sizeof(int)));
  row[i] = 1;
  const int value = sum(row, 8);
  std::free(row);
  return value;
}

// CHECK-LABEL: @made_by_new(
// CHECK-NOT: @_Z
// CHECK: ret
int made_by_new(int i) {
  int *row = new int[4]();
  const int value = row[i];
  delete[] row;
  return value;
}

// CHECK-LABEL: @kept(
// CHECK: @malloc
void kept() {
  keep(static_cast<int *>(std::malloc(4)));
}

// CHECK-LABEL: @freed_elsewhere(
// CHECK: @calloc
int freed_elsewhere(int i) {
  int *row = static_cast<int *>(std::calloc(8, sizeof(int)));
  const int value = row[i];
  release(row);
  return value;
}

// CHECK-LABEL: @two_alive(
// CHECK: @malloc
int two_alive(int n) {
  int *last = nullptr, total = 0;
  for (int i = 0; i < n; i++) {
    int *next = static_cast<int *>(std::malloc(4));
    *next = i;
    total += last ? *last : 0;
    last = next;
  }
  return total;
}

// CHECK-LABEL: @large(
// CHECK: @calloc
int large(int i) {
  return static_cast<int *>(std::calloc(1000, sizeof(int)))[i];
}
}
