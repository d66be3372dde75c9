// RUN: %cxx %s | %jlm -O2 | FileCheck %s

struct Guard {
  ~Guard();
};
void work(int);

// CHECK-LABEL: @_Z6scopesi
// CHECK-NOT: extractvalue
// CHECK-NOT: insertvalue
// CHECK: resume
void scopes(int n) {
  Guard outer;
  work(0);
  for (int i = 0; i < n; i++) {
    Guard inner;
    work(i);
  }
}

struct Pair {
  long first, second;
};
Pair make(int);

// CHECK-LABEL: @_Z7swappedb
// CHECK-COUNT-2: insertvalue
Pair swapped(bool c) {
  const Pair pair = c ? make(1) : make(2);
  return {pair.second, pair.first};
}
