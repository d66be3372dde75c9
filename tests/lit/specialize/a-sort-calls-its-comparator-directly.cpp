// RUN: %cxx %s | %jlm -O3 | FileCheck %s --implicit-check-not=' call {{.*}}i1 %{{[^ ]*}}(' --implicit-check-not='call {{.*}}@_ZL'

// The recursion goes on in the clone.
// CHECK: define internal {{.*}} @[[LOOP:_ZSt16__introsort_loop.*specialized[.0-9]*]](
// CHECK: call {{.*}} @[[LOOP]](

#include <algorithm>

static bool ascending(int a, int b) {
  return a < b;
}

static bool descending(int a, int b) {
  return a > b;
}

void sort_both(int *up, int *down, int count) {
  std::sort(up, up + count, ascending);
  std::sort(down, down + count, descending);
}
