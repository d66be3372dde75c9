// RUN: %fresh && jlc -O2 -fprofile-generate %s && %run ./a.out 1000003 > /dev/null
// RUN: llvm-profdata merge *.profraw -o counts
// RUN: jlc -O2 -Werror -fprofile-use=counts -fjlm-verify-counts -fjlm-remarks %s 2>&1 | \
// RUN:   FileCheck %s --implicit-check-not=divisor
// RUN: clang %s -o plain
// RUN: for size in 1000003 7 -1; do diff <(%run ./plain $size) <(%run ./a.out $size) || exit; done

#include <stdio.h>
#include <stdlib.h>

struct Table {
  int size;
};

// CHECK: in slot: tests whether the divisor is 1000003
__attribute__((noinline)) int slot(const struct Table *table, int hash) {
  return hash % table->size;
}

__attribute__((noinline)) int share(int total, int parts) {
  return total / parts;
}

int main(int argc, char **argv) {
  const struct Table table = {atoi(argv[argc - 1])};
  long sum = 0;
  for (int i = -50000; i < 50000; ++i)
    sum += slot(&table, i * 7919 + 5) + share(i, 1 + (i & 3)) + i;
  printf("%ld\n", sum);
}
