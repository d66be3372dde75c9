#pragma once

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"

namespace jlm::llvm {

/// `first && second` or `first || second`, as an `and`, an `or` or a select of `i1`.
struct Junction {
  static std::optional<Junction> Of(const Node *node) {
    if (!node || node->noutputs() != 1 || &node->output(0).type() != &BoolType())
      return std::nullopt;
    if (const auto *binary = As<BinaryOperation>(node);
        binary && (binary->kind() == BinaryKind::And || binary->kind() == BinaryKind::Or))
      return Junction{binary->kind() == BinaryKind::And, &BinaryOperation::Left(*node),
                      &BinaryOperation::Right(*node)};
    if (!Is<SelectOperation>(node))
      return std::nullopt;
    Output &condition = SelectOperation::Condition(*node);
    if (const APInt *otherwise = IntegerValueOf(SelectOperation::IfFalse(*node));
        otherwise && otherwise->isZero())
      return Junction{true, &condition, &SelectOperation::IfTrue(*node)};
    if (const APInt *ifTrue = IntegerValueOf(SelectOperation::IfTrue(*node));
        ifTrue && ifTrue->isOne())
      return Junction{false, &condition, &SelectOperation::IfFalse(*node)};
    return std::nullopt;
  }

  /// Whether it is `&&`.
  bool needsBoth;
  Output *first;
  Output *second;
};

} // namespace jlm::llvm
