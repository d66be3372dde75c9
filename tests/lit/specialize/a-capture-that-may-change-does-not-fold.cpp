// tests/programs/cases/closure_hazards.cpp runs such cases.

// RUN: %cxx %s | %jlm -O3 | FileCheck %s --implicit-check-not='div {{.*}}, 7'
// RUN: %cxx -DSTEADY %s | %jlm -O3 | FileCheck %s --check-prefix=STEADY
// CHECK: sdiv i32 %{{.*}}, %
// STEADY: sdiv {{.*}} 7

#include <functional>

void elsewhere();
void keep(const void *);

[[gnu::noinline]] static void apply(const std::function<int(int)> &function, int *numbers,
                                    int count) {
  for (int i = 0; i < count; ++i) {
    numbers[i] = function(numbers[i]);
    elsewhere();
  }
}

#ifdef STEADY
void steady(int *numbers, int count) {
  apply([divisor = 7](int x) { return x / divisor; }, numbers, count);
}
#else
void is_mutable(int *numbers, int count) {
  apply([divisor = 7](int x) mutable { return x / divisor++; }, numbers, count);
}

void by_reference(int *numbers, int count) {
  int divisor = 7;
  apply([&divisor](int x) { return x / divisor--; }, numbers, count);
}

void escapes_before(int *numbers, int count) {
  std::function<int(int)> function = [divisor = 7](int x) { return x / divisor; };
  keep(&function);
  apply(function, numbers, count);
}

void escapes_within(int *numbers, int count) {
  apply([divisor = 7](int x) mutable { return keep(&divisor), x / divisor; }, numbers, count);
}
#endif
