#pragma once

// What can be told from a pattern alone.

#include "jlm/llvm/rules/Pattern.hpp"

namespace jlm::llvm::pattern {

using Kind = Pattern::Kind;

constexpr bool IsConstantName(int name) {
  return name >= c;
}

/// Whether the name may stand for a value of that type.
bool Accepts(int name, const Type &type);

/// The bits that a literal has in a type of numbers; nothing if it is no literal for that type.
std::optional<APInt> BitsOfLiteral(const Pattern &literal, const Type &type);

/// The class and the variant of the node that an operation matches.
rvsdg::Outline::Head HeadOf(const Pattern &operation);

/// Whether an operation also matches with its first two operands exchanged.
bool Commutes(const Pattern &operation);

/// Whether the operand is the constant with which an intrinsic is asked for poison.
bool IsPoisonFlag(const Pattern &operation, size_t operand);

/// Whether the result of an operation has a type that is not that of its first operand.
bool ChangesType(const Pattern &operation);

/// Whether the test holds for the pattern or any part of it.
bool AnyPart(const Pattern &pattern, const std::function<bool(const Pattern &)> &test);

/// The parts that `&&` joins in a condition, in their order.
::llvm::SmallVector<const Pattern *, 4> ConjunctsOf(const std::optional<Pattern> &condition);

/// Such as "(add nsw x c)".
std::string Describe(const Pattern &pattern);

/// Whether the operands are floats, and not integers.
bool TakesFloats(BinaryKind kind);
/// The cases that `make` gives for each relation, on integers and on floats.
Equations ForEachRelation(Equations (*make)(Relation));

} // namespace jlm::llvm::pattern
