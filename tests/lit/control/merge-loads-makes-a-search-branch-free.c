// RUN: %cc %s | %jlm -O2 | FileCheck %s
struct Tree {
  struct Tree *left, *right;
  int key;
};

// CHECK-LABEL: @depth(
// CHECK: [[CHILD:%.*]] = select i1 %{{.*}}, ptr
// CHECK-NEXT: load ptr, ptr [[CHILD]]
int depth(struct Tree *tree, int key) {
  int count = 0;
  for (; tree; count++) {
    if (key < tree->key)
      tree = tree->left;
    else
      tree = tree->right;
  }
  return count;
}

// CHECK-LABEL: @with_a_store(
// CHECK-NOT: select
void with_a_store(struct Tree *tree, int key) {
  while (tree) {
    struct Tree *parent = tree;
    if (key < tree->key) {
      tree = parent->left;
      parent->left = 0;
    } else {
      tree = parent->right;
    }
  }
}
