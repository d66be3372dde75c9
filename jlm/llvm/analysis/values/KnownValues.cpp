#include "jlm/llvm/analysis/values/KnownValues.hpp"

#include "jlm/llvm/analysis/values/Conditions.hpp"
#include "jlm/llvm/analysis/values/FloatFacts.hpp"
#include "jlm/llvm/analysis/values/IntegerFacts.hpp"
#include "jlm/llvm/analysis/values/PointerFacts.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"

#include <llvm/ADT/SmallVector.h>

namespace jlm::llvm {
namespace {

unsigned OutcomesOfIntegers(Output &left, Output &right, bool isSigned) {
  const APInt *constant = IntegerValueOf(right);
  const IntegerFacts b = constant ? IntegerFacts::Exactly(*constant) : IntegerFacts::Of(right);
  if (b.range().isFullSet() && b.bits().isUnknown())
    return outcome::Less | outcome::Equal | outcome::Greater;
  const IntegerFacts a = IntegerFacts::Of(left);
  const bool mayBeLess =
      isSigned ? a.SignedMin().slt(b.SignedMax()) : a.UnsignedMin().ult(b.UnsignedMax());
  const bool mayBeGreater =
      isSigned ? a.SignedMax().sgt(b.SignedMin()) : a.UnsignedMax().ugt(b.UnsignedMin());
  return (a.And(b).IsImpossible() ? 0 : outcome::Equal) | (mayBeLess ? outcome::Less : 0) |
         (mayBeGreater ? outcome::Greater : 0);
}

unsigned OutcomesOfFloats(Output &left, Output &right) {
  const auto constant = FloatValueOf(right);
  if (constant && constant->isNaN())
    return outcome::Unordered;
  if (constant && constant->isInfinity())
    return OutcomesOf(Relation::FTrue) &
           ~(constant->isNegative() ? outcome::Less : outcome::Greater);
  const FloatFacts a = FloatFacts::Of(left);
  if (a == FloatFacts())
    return OutcomesOf(Relation::FTrue);
  const FloatFacts b = FloatFacts::Of(right);
  return outcome::Equal | (a.MayBeNaN() || b.MayBeNaN() ? outcome::Unordered : 0) |
         (a.MayBeBelowZero() || b.MayBeAboveZero() ? outcome::Less : 0) |
         (a.MayBeAboveZero() || b.MayBeBelowZero() ? outcome::Greater : 0);
}

/// Whether "less" means the same in both relations, or does not matter to one.
bool HaveOneOrder(Relation a, Relation b) {
  return !IsIntegerOrder(a) || !IsIntegerOrder(b) || (IsSigned(a)) == (IsSigned(b));
}

} // namespace

bool IsChoiceOfConstants(Output &value, size_t depth) {
  Node *node = TraceOrigin(value).node();
  if (depth > 0 && Is<SelectOperation>(node))
    return IsChoiceOfConstants(SelectOperation::IfTrue(*node), depth - 1) &&
           IsChoiceOfConstants(SelectOperation::IfFalse(*node), depth - 1);
  return IntegerValueOf(value) || (Is<PointerType>(value.type()) && Is<ZeroOperation>(node));
}

std::optional<bool> KnownResult(const Node &comparison) {
  const CompareOperation &compare = *As<CompareOperation>(&comparison);
  const Relation relation = compare.relation();
  Output &left = CompareOperation::Left(comparison);
  Output &right = CompareOperation::Right(comparison);

  unsigned possible = outcome::Less | outcome::Equal | outcome::Greater;
  if (compare.IsFloatingPoint())
    possible = OutcomesOfFloats(left, right);
  else if (Is<IntegerType>(left.type()))
    possible = OutcomesOfIntegers(left, right, IsSigned(relation));
  else if (IsEquality(relation) && Is<PointerType>(left.type()) &&
           rvsdg::TraceOperation<ZeroOperation>(right) && PointerFacts::Of(left).isNonNull)
    possible &= ~outcome::Equal;

  if (const APInt *constant = IntegerValueOf(right);
      constant && IsRuledOutBySwitch(left, *constant))
    possible &= ~outcome::Equal;

  for (const Comparison &fact : ConditionsIn(comparison.region())) {
    const bool isStraight = IsSameValue(*fact.left, left) && IsSameValue(*fact.right, right);
    if (!isStraight && !(IsSameValue(*fact.left, right) && IsSameValue(*fact.right, left)))
      continue;
    unsigned outcomes = OutcomesOf(isStraight ? fact.relation : Swapped(fact.relation));
    // In another order, all that carries over is whether the two can be equal, or unequal.
    const bool isOtherOrder = !HaveOneOrder(fact.relation, relation) ||
                              (!compare.IsFloatingPoint() && !IsIntegerOrder(relation));
    if (isOtherOrder && (outcomes & (outcome::Less | outcome::Greater)))
      outcomes |= outcome::Less | outcome::Greater;
    possible &= outcomes;
  }
  if ((possible & OutcomesOf(relation)) == 0)
    return false;
  return (possible & ~OutcomesOf(relation)) == 0 ? std::optional(true) : std::nullopt;
}

} // namespace jlm::llvm
