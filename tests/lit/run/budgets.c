// RUN: %cc %s > %t.ll
// RUN: not %jlm --run --max-steps=100000 %t.ll -- s 2>&1 | FileCheck %s --check-prefix=STEPS
// RUN: not %jlm --run --max-memory=2 %t.ll -- m 2>&1 | FileCheck %s --check-prefix=MEMORY
// RUN: not %jlm --run --max-depth=50 %t.ll -- d 2>&1 | FileCheck %s --check-prefix=DEPTH
// RUN: not %jlm --run %t.ll -- d 2>&1 | FileCheck %s --check-prefix=DEFAULT
// What is freed does not count.
// RUN: %jlm --run --max-memory=2 %t.ll -- f

// STEPS: the budget of 100000 steps is spent
// MEMORY: the budget of 2097152 bytes is spent
// DEPTH: the budget of 50 calls within calls is spent
// DEPTH: and 41 more callers
// DEFAULT: the budget of 200000 calls within calls is spent

#include <stdlib.h>

static int deeper(int n) {
  return deeper(n + 1) + 1;
}

int main(int argc, char **argv) {
  const char which = argv[1][0];
  while (which == 's')
    ;
  while (which == 'm')
    malloc(1000);
  for (int i = 0; i < 100; ++i)
    free(malloc(1 << 20));
  return which == 'd' ? deeper(0) : 0;
}
