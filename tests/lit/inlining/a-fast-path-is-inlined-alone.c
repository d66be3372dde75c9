// RUN: %cc %s > %t.ll
// RUN: %jlm -O3 --disable=inline-recursion,inline --remarks %t.ll -o %t.bc 2>&1 | grep 'fast path' | sort -u | FileCheck %s
// RUN: %link -o %t.ours < %t.bc && %run %t.ours > %t.ours.txt
// RUN: %link -o %t.plain < %t.ll && %run %t.plain | diff - %t.ours.txt
#include <stdio.h>

typedef struct Tree {
  struct Tree *left, *right;
} Tree;

typedef struct {
  int used, size, calls;
  char bytes[4];
} Buffer;

// CHECK-NOT: fast path
// CHECK: in main: inlined the fast path of put{{ }}
int put(Buffer *buffer, char c) {
  if (buffer->used < buffer->size) {
    buffer->bytes[buffer->used++] = c;
    return 0;
  }
  buffer->used = 0;
  return printf("%.4s%c\n", buffer->bytes, c);
}

// CHECK-NEXT: in walk: inlined the fast path of walk
// CHECK-NOT: fast path
void walk(const Tree *tree, int depth) {
  if (!tree)
    return;
  walk(tree->left, depth + 1);
  walk(tree->right, depth + 1);
  printf("%d\n", depth);
}

// To start it again would count the call twice.
void count_first(Buffer *buffer) {
  if (++buffer->calls < buffer->size)
    return;
  printf("%d\n", buffer->calls);
}

int main(void) {
  Buffer buffer = {0, 4};
  for (volatile char c = 'a'; c < 'z'; c++) {
    printf("%d\n", put(&buffer, c));
    count_first(&buffer);
  }
  Tree leaf = {0};
  const Tree root = {&leaf, &(Tree){0, &leaf}};
  walk(&root, 0);
  return 0;
}
