#include "tests/benchmark/leftovers_tool/Shape.hpp"

#include "tests/benchmark/leftovers_tool/Labels.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constant.h>
#include <llvm/IR/Instruction.h>

namespace leftovers {
namespace {

/// Deeper or wider trees would split one cause over many shapes.
constexpr int kShapeDepth = 2;
constexpr size_t kShapeWidth = 3;
/// An example has to show the cause too, and still fit on a few lines.
constexpr int kExampleDepth = 3;
constexpr size_t kExampleWidth = 5;

template <typename Print>
std::string Operands(const Node &node, size_t width, Print print) {
  std::vector<std::string> texts;
  for (const Node *operand : llvm::ArrayRef(node.operands).take_front(width))
    texts.push_back(print(*operand));
  if (node.operands.size() > width)
    texts.emplace_back("...");
  return "(" + llvm::join(texts, ", ") + ")";
}

/// Whether its operands are too many, or too varied, to count by.
bool IsList(const Node &node) {
  using llvm::Instruction;
  if (node.opcode == Instruction::PHI)
    return node.operands.size() > 2;
  return node.is_opaque && (node.opcode == Instruction::Call || node.opcode == Instruction::Invoke);
}

/// Gives a value the same letter on both sides of a shape.
class ShapeWriter {
public:
  explicit ShapeWriter(const Snapshot &before) : before_(before) {}

  std::string Old(const Node &node, int depth) {
    if (IsList(node))
      return node.label;
    const auto print = [&](const Node &operand) {
      // What a load, a store or a phi uses matters only if it goes with it.
      const bool died = !operand.Now() && !operand.replacement;
      const bool matters = !operand.is_opaque && (!node.is_opaque || died);
      if (depth == 1 || operand.kind != Node::Kind::Instruction || !(matters || died))
        return Leaf(operand);
      if (!texts_.contains(&operand)) {
        std::string text = operand.is_opaque ? operand.label : Old(operand, depth - 1);
        texts_[&operand] = std::move(text);
      }
      return texts_.lookup(&operand);
    };
    if (node.opcode == llvm::Instruction::Switch)
      return "switch(" + print(*node.operands.front()) + ")";
    return node.label + Operands(node, kShapeWidth, print);
  }

  std::string New(const Node &node, int depth) {
    if (IsList(node) || node.opcode == llvm::Instruction::Switch)
      return node.label;
    return node.label + Operands(node, kShapeWidth, [&](const Node &operand) {
             if (const Node *old = before_.Find(operand.Now()))
               return Leaf(*old);
             const bool expands = depth > 1 && operand.kind == Node::Kind::Instruction;
             return expands ? New(operand, depth - 1) : Leaf(operand);
           });
  }

  /// A value that was there already is named by its kind, unless the left side shows it.
  std::string Existing(const Node &old) {
    if (texts_.contains(&old) || old.kind != Node::Kind::Instruction)
      return Leaf(old);
    return "another " + old.label;
  }

private:
  std::string Leaf(const Node &node) {
    if (node.kind == Node::Kind::Constant || node.kind == Node::Kind::Block)
      return node.label;
    constexpr llvm::StringLiteral kLetters = "xyzuvwpqrst";
    std::string &text = texts_[&node];
    if (text.empty())
      text = kLetters[std::min(letters_++, kLetters.size() - 1)];
    return text;
  }

  const Snapshot &before_;
  llvm::DenseMap<const Node *, std::string> texts_;
  size_t letters_ = 0;
};

std::string Example(const Node &node, int depth) {
  if (node.kind != Node::Kind::Instruction || depth == 0)
    return node.detail;
  return node.detail + Operands(node, kExampleWidth,
                                [&](const Node &operand) { return Example(operand, depth - 1); });
}

} // namespace

std::string ShapeOf(const Snapshot &before, const Node &from, const Node *to) {
  ShapeWriter writer(before);
  const std::string left = writer.Old(from, kShapeDepth);
  // A constant is in the next snapshot only if its users did not fold as well.
  if (llvm::isa_and_present<llvm::Constant>(from.replacement))
    return left + " => " + LabelOf(*from.replacement);
  if (!to)
    return left + " => nothing";
  const Node *old = before.Find(to->Now());
  if (!old || old == &from)
    return left + " => " + writer.New(*to, kShapeDepth);
  const std::string right = writer.Existing(*old);
  // A common subexpression is one whatever its operands are.
  return (right == "another " + from.label ? from.label : left) + " => " + right;
}

std::string ExampleOf(const Node &node) {
  return Example(node, kExampleDepth);
}

} // namespace leftovers
