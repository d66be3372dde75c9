// RUN: %cc -g %s > %t.ll
// DEFINE: %{case} =
// DEFINE: %{check} = (%jlm --run %t.ll -- %{case} 2>&1; echo "status $?") | FileCheck %s --check-prefixes=ALL,%{case}

// ALL: before
// ALL-NEXT: jlm-opt: error: {{.*}}.ll: undefined behaviour:

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int table[4], neighbour[100];

static int *local(void) {
  int variable = 1;
  return &variable;
}

static int at(const int *numbers, int index) {
  // REDEFINE: %{case} = HEAP
  // RUN: %{check}
  // HEAP-SAME: out of bounds: a read of 4 bytes at offset 8 of a heap block (8 bytes, allocated at {{.*}}.c:[[@LINE+9]]
  // HEAP-NEXT: in @at at {{.*}}.c:[[@LINE+2]]:10: %{{.*}} = load
  // HEAP-NEXT: called in @main at
  return numbers[index];
}

int main(int argc, char **argv) {
#define IS(name) (strcmp(argv[1], #name) == 0)
  char buffer[4];
  int *block = malloc(8);
  puts("before");
  if (IS(HEAP))
    return at(block, argc);

  // REDEFINE: %{case} = FAR
  // RUN: %{check}
  // FAR-SAME: out of bounds: a read of 4 bytes at offset {{-?[0-9]+}} of @table (16 bytes)
  if (IS(FAR))
    return at(table, ((long)neighbour - (long)table) / 4);

  // REDEFINE: %{case} = STACK
  // RUN: %{check}
  // STACK-SAME: out of bounds: a write of 6 bytes at offset 0 of the local variable %buffer
  if (IS(STACK))
    strcpy(buffer, argv[1]);

  // REDEFINE: %{case} = FREED
  // RUN: %{check}
  // FREED-SAME: use after free: a write of 4 bytes
  // FREED-NEXT: in @main at {{.*}}.c:[[@LINE+4]]:
  if (IS(FREED)) {
    free(block);
    int *reused = malloc(8);
    *block = 1;
  }

  // REDEFINE: %{case} = TWICE
  // RUN: %{check}
  // TWICE-SAME: a free of an object that has already ended
  if (IS(TWICE)) {
    realloc(block, 100);
    free(block);
  }

  // REDEFINE: %{case} = INSIDE
  // RUN: %{check}
  // INSIDE-SAME: a free of an address that no allocation gave
  if (IS(INSIDE))
    free(block + 1);

  // REDEFINE: %{case} = RETURNED
  // RUN: %{check}
  // RETURNED-SAME: use after return
  if (IS(RETURNED))
    return *local();

  // REDEFINE: %{case} = NOTHING
  // RUN: %{check}
  // NOTHING-SAME: through a null or wild pointer
  if (IS(NOTHING))
    return at((int *)argv[argc], 1);

  // REDEFINE: %{case} = CONSTANT
  // RUN: %{check}
  // CONSTANT-SAME: which is constant
  if (IS(CONSTANT))
    *(argc ? "text" : buffer) = 0;

  // REDEFINE: %{case} = ZERO
  // RUN: %{check}
  // ZERO-SAME: a division by zero
  // ZERO-NEXT: in @main at {{.*}}.c:[[@LINE+2]]:14: %{{.*}} = sdiv
  if (IS(ZERO))
    return 1 / (argc - 2);

  // REDEFINE: %{case} = POISON
  // RUN: %{check}
  // POISON-SAME: a branch on poison
  // POISON-NEXT: in @main at {{.*}}.c:[[@LINE+4]]:{{.*}} gamma
  // POISON-NEXT: the latest poison arose in @main at {{.*}}.c:[[@LINE+2]]:{{.*}} add nsw
  if (IS(POISON)) {
    table[0] = INT_MAX + argc;
    if (table[0] > 0)
      puts("positive");
  }
  // ALL: status 125
}
