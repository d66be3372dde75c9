// RUN: %cxx %s | %jlm -O3 | llvm-extract -S --rfunc=specialized | FileCheck %s --implicit-check-not='call void %'
// CHECK: urem i32 %{{.*}}, 7

struct Tree {
  unsigned value;
  const Tree *left, *right;
};

struct Visitor {
  virtual void visit(unsigned value) = 0;
};

struct Remainders final : Visitor {
  explicit Remainders(unsigned divisor) : divisor(divisor) {}
  void visit(unsigned value) override { sum += value % divisor; }

  unsigned divisor;
  unsigned long sum = 0;
};

void walk(const Tree *tree, Visitor &visitor) {
  if (tree->left)
    walk(tree->left, visitor);
  visitor.visit(tree->value);
  if (tree->right)
    walk(tree->right, visitor);
}

unsigned long sum(const Tree *tree) {
  Remainders remainders(7);
  walk(tree, remainders);
  return remainders.sum;
}
