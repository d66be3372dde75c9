// The unwinder looks for a handler first, and runs no cleanup if it finds none.
// RUN: %cxx %s | %jlm -O2 - | %link -o %t
// RUN: %run %t | FileCheck %s
// CHECK: cleanup ran
#include <cstdio>
#include <cstdlib>

struct Leave {
  [[noreturn]] ~Leave() {
    std::puts("cleanup ran");
    std::exit(0);
  }
};

[[gnu::noinline]] void Throw() {
  throw 1;
}

[[gnu::noinline]] void Guarded() {
  const Leave leave;
  Throw();
}

int main() {
  try {
    Guarded();
  } catch (int) {
    return 1;
  }
}
