#pragma once

/// \file
/// Comparisons, and the algebra of their relations.

#include "jlm/llvm/ir/Flags.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Selector.hpp"

namespace jlm::llvm {

/// With LLVM's numbers. A floating-point relation is the set of outcomes for which it holds: bit 0
/// for equal, 1 for greater, 2 for less and 3 for unordered.
enum class Relation : uint8_t {
  // clang-format off
  FFalse, FOeq, FOgt, FOge, FOlt, FOle, FOne, FOrd, FUno, FUeq, FUgt, FUge, FUlt, FUle, FUne, FTrue,
  Eq = 32, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle
  // clang-format on
};

/// Whether it compares floating-point numbers.
constexpr bool IsOnFloats(Relation relation) {
  return relation < Relation::Eq;
}
/// Whether it is `Eq` or `Ne`.
constexpr bool IsEquality(Relation relation) {
  return relation == Relation::Eq || relation == Relation::Ne;
}
/// Whether it asks for the order of two integers or pointers.
constexpr bool IsIntegerOrder(Relation relation) {
  return !IsOnFloats(relation) && !IsEquality(relation);
}
/// Whether it asks for the order of two signed integers.
constexpr bool IsSigned(Relation relation) {
  return relation >= Relation::Sgt;
}

/// \cond internal
/// The ways in which two values can compare, as bits.
namespace outcome {
constexpr unsigned Equal = 1;
constexpr unsigned Greater = 2;
constexpr unsigned Less = 4;
constexpr unsigned Unordered = 8;
} // namespace outcome

/// Those for which the relation holds.
unsigned OutcomesOf(Relation relation);
/// \endcond
/// The relation that holds exactly when this one does not.
Relation Inverse(Relation relation);
/// The relation that gives the same result for swapped operands.
Relation Swapped(Relation relation);
/// The same order of integers in that reading of their bits. Equality stays as it is.
Relation WithSign(Relation relation, bool isSigned);
/// Compares two integers of one width.
bool Holds(Relation relation, const APInt &left, const APInt &right);
/// Compares two floating-point numbers of one format.
bool Holds(Relation relation, const APFloat &left, const APFloat &right);

/// Compares integers, pointers or floating-point numbers, or vectors of them.
class CompareOperation final : public Declared<CompareOperation, FlaggedOperation> {
public:
  CompareOperation(Relation relation, const Type &type)
      : Declared({type.shared(), type.shared()}, {WithShapeOf(type, BoolType())}),
        relation_(relation) {}

  static Output &Create(Relation relation, Output &left, Output &right, Flags flags = 0);

  static Output &Left(const Node &node) { return node.operand(0); }
  static Output &Right(const Node &node) { return node.operand(1); }

  Relation relation() const { return relation_; }
  bool IsFloatingPoint() const { return IsOnFloats(relation_); }

  uint32_t variant() const override { return static_cast<uint32_t>(relation_); }
  std::string debug_string() const override;
  auto Key() const { return std::tie(relation_); }

private:
  Relation relation_;
};

/// \cond internal
/// A relation between two values, both traced through all routing.
struct Comparison {
  Relation relation;
  Output *left;
  Output *right;

  /// The same with `value` on the left, if that is one of the two.
  std::optional<Comparison> About(const Output &value) const {
    if (left == &value)
      return *this;
    return right == &value ? std::optional(Comparison{Swapped(relation), right, left})
                           : std::nullopt;
  }
};

/// What holds when a branch on the result of a comparison takes that arm.
std::optional<Comparison> ComparisonFor(Output &predicate, const rvsdg::Selector &selector,
                                        size_t arm);
/// \endcond

} // namespace jlm::llvm
