// Each search has a count far beyond its mapping, and ends just before a page that traps.
// REQUIRES: x86_64
// RUN: %cxx %s > %t.ll
// RUN: %jlm -O2 --remarks %t.ll -o %t.out.ll 2>&1 | FileCheck %s
// RUN: %link -o %t < %t.out.ll && %run %t
// RUN: opt -O2 -S %t.out.ll | %link -o %t && %run %t
#include <sys/mman.h>

#include <algorithm>

constexpr long Page = 4096;
constexpr long Mapped = 3 * Page;
volatile long count = 1 << 20;

extern "C" {

// CHECK-DAG: in up: vectorized a loop
[[gnu::noinline]] long up(const char *a, long n) {
  return std::find(a, a + n, 1) - a;
}

// CHECK-DAG: in down: vectorized a loop
[[gnu::noinline]] long down(const char *a, long n) {
  for (long i = 0; i < n; i++)
    if (a[-i] == 1)
      return i;
  return -1;
}

// The second array is not read in the iteration in which the first has its match.
// CHECK-DAG: in either: vectorized a loop
[[gnu::noinline]] long either(const char *a, const char *b, long n) {
  for (long i = 0; i < n; i++) {
    if (a[i] == 1)
      return i;
    if (b[i] == 2)
      return -i;
  }
  return -1;
}
}

int main() {
  char *first =
      (char *)mmap(nullptr, 8 << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + Page;
  mprotect(first, Mapped, PROT_READ | PROT_WRITE);
  char *last = first + Mapped - 1;
  *first = *last = 1;
  for (long i = 0; i < Mapped - 2; i++) {
    if (up(last - i, count) != i || down(first + i, count) != i ||
        either(last - i, last - i + 1, count) != i)
      return 1;
  }
}
