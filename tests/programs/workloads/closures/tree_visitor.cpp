// A recursive walk over a tree calls a visitor through its virtual function.

#include "../workload.h"

#include <vector>

namespace {

struct Tree {
  uint32_t value;
  const Tree *left = nullptr;
  const Tree *right = nullptr;
};

struct Visitor {
  virtual void visit(uint32_t value) = 0;
};

struct DigitSum final : Visitor {
  explicit DigitSum(uint32_t base) : base(base) {}
  void visit(uint32_t value) override { sum += value % base + value / base % base; }

  uint32_t base;
  uint64_t sum = 0;
};

struct Multiples final : Visitor {
  explicit Multiples(uint32_t factor) : factor(factor) {}
  void visit(uint32_t value) override { count += value % factor == 0; }

  uint32_t factor;
  uint64_t count = 0;
};

void walk(const Tree *tree, Visitor &visitor) {
  if (tree->left)
    walk(tree->left, visitor);
  visitor.visit(tree->value);
  if (tree->right)
    walk(tree->right, visitor);
}

void visit(uint64_t *checksum) {
  static std::vector<Tree> trees(4095);
  for (size_t i = trees[0].left ? 2000 : 0; i < trees.size() / 2; ++i) {
    trees[i] = {random_bits(), &trees[2 * i + 1], &trees[2 * i + 2]};
    trees[2 * i + 1].value = random_bits();
  }
  DigitSum digits(10);
  walk(&trees[0], digits);
  Multiples multiples(7);
  walk(&trees[0], multiples);
  mix(checksum, digits.sum + multiples.count);
}

} // namespace

int main(int argc, char **argv) {
  repeat_and_report("visit", visit, parse_rounds(argc, argv));
}
