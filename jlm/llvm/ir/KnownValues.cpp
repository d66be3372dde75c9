#include "jlm/llvm/ir/KnownValues.hpp"

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Routing.hpp"

#include <llvm/ADT/SmallVector.h>

namespace jlm::llvm {
namespace {

using namespace ::llvm::APIntOps;

/// How far a question looks: out through gammas, and back through operands.
constexpr size_t MaxGammas = 12;
constexpr size_t MaxOperandDepth = 3;

/// A relation between two values that holds in a region.
struct Fact {
  Relation relation;
  Output *left;
  Output *right;
};
using Facts = ::llvm::SmallVector<Fact, MaxGammas>;

Facts FactsIn(const Region &start) {
  Facts facts;
  const Region *region = &start;
  for (size_t i = 0; i < MaxGammas && region->owner(); ++i, region = &region->owner()->region()) {
    const auto *gamma = As<rvsdg::GammaNode>(region->owner());
    const Node *test = gamma ? TraceOrigin(gamma->predicate().origin()).node() : nullptr;
    const auto *compare = As<CompareOperation>(test);
    if (!compare)
      continue;
    const bool ifTrue = gamma->selector().ArmFor(1) == region->index();
    if (ifTrue != (gamma->selector().ArmFor(0) == region->index()))
      facts.push_back({ifTrue ? compare->relation() : Inverse(compare->relation()),
                       &TraceOrigin(CompareOperation::Left(*test)),
                       &TraceOrigin(CompareOperation::Right(*test))});
  }
  return facts;
}

Bounds Unbounded(uint32_t width) {
  return {APInt::getZero(width), APInt::getMaxValue(width), APInt::getSignedMinValue(width),
          APInt::getSignedMaxValue(width)};
}

/// Bounds that stay on one side of the sign say the same in both readings.
void Reconcile(Bounds &b) {
  if (b.unsignedMin.isNegative() == b.unsignedMax.isNegative()) {
    b.signedMin = smax(b.signedMin, b.unsignedMin);
    b.signedMax = smin(b.signedMax, b.unsignedMax);
  }
  if (b.signedMin.isNegative() == b.signedMax.isNegative()) {
    b.unsignedMin = umax(b.unsignedMin, b.signedMin);
    b.unsignedMax = umin(b.unsignedMax, b.signedMax);
  }
}

void Restrict(Bounds &bounds, Relation relation, const APInt &limit) {
  const unsigned outcomes = OutcomesOf(relation);
  const APInt gap(limit.getBitWidth(), outcomes & outcome::Equal ? 0 : 1);
  if (relation == Relation::Ne && limit == bounds.unsignedMin && !limit.isMaxValue())
    ++bounds.unsignedMin;
  if (relation < Relation::Sgt && !(outcomes & outcome::Less))
    bounds.unsignedMin = umax(bounds.unsignedMin, limit.uadd_sat(gap));
  if (relation < Relation::Sgt && !(outcomes & outcome::Greater))
    bounds.unsignedMax = umin(bounds.unsignedMax, limit.usub_sat(gap));
  if (relation >= Relation::Sgt && !(outcomes & outcome::Less) && !limit.isMaxSignedValue())
    bounds.signedMin = smax(bounds.signedMin, limit + gap);
  if (relation >= Relation::Sgt && !(outcomes & outcome::Greater) && !limit.isMinSignedValue())
    bounds.signedMax = smin(bounds.signedMax, limit - gap);
}

/// Unchanged if either end would wrap.
void Shift(APInt &min, APInt &max, const APInt &oldMin, const APInt &oldMax, const APInt &step,
           bool isSigned) {
  bool minWraps = false;
  bool maxWraps = false;
  const APInt newMin = isSigned ? oldMin.sadd_ov(step, minWraps) : oldMin.uadd_ov(step, minWraps);
  const APInt newMax = isSigned ? oldMax.sadd_ov(step, maxWraps) : oldMax.uadd_ov(step, maxWraps);
  if (minWraps == maxWraps) {
    min = newMin;
    max = newMax;
  }
}

struct BoundsFinder {
  Facts facts;

  Bounds Of(Output &routed, size_t depth = 0) const {
    Output &value = TraceOrigin(routed);
    if (const APInt *constant = IntegerValueOf(value))
      return {*constant, *constant, *constant, *constant};
    Bounds bounds = Unbounded(As<IntegerType>(value.type())->bits());
    if (const auto *cast = As<CastOperation>(value.node()); cast && depth < MaxOperandDepth)
      FromCast(bounds, *cast, value.node()->operand(0), depth + 1);
    if (const auto *binary = As<BinaryOperation>(value.node()); binary && depth < MaxOperandDepth)
      FromBinary(bounds, *binary, *value.node(), depth + 1);
    for (const Fact &fact : facts) {
      if (const APInt *limit = fact.left == &value ? IntegerValueOf(*fact.right) : nullptr)
        Restrict(bounds, fact.relation, *limit);
    }
    Reconcile(bounds);
    return bounds;
  }

  void FromCast(Bounds &bounds, const CastOperation &cast, Output &operand, size_t depth) const {
    if (cast.kind() != CastKind::ZExt && cast.kind() != CastKind::SExt)
      return;
    const Bounds narrow = Of(operand, depth);
    const uint32_t width = bounds.signedMin.getBitWidth();
    if (cast.kind() == CastKind::ZExt) {
      bounds.unsignedMin = narrow.unsignedMin.zext(width);
      bounds.unsignedMax = narrow.unsignedMax.zext(width);
    } else {
      bounds.signedMin = narrow.signedMin.sext(width);
      bounds.signedMax = narrow.signedMax.sext(width);
    }
  }

  void FromBinary(Bounds &bounds, const BinaryOperation &binary, const Node &node,
                  size_t depth) const {
    const APInt *constant = IntegerValueOf(BinaryOperation::Right(node));
    if (!constant)
      return;
    const BinaryKind kind = binary.kind();
    if (kind == BinaryKind::And) {
      bounds.unsignedMax = *constant;
    } else if (kind == BinaryKind::Or) {
      bounds.unsignedMin = *constant;
    } else if (kind == BinaryKind::URem && !constant->isZero()) {
      bounds.unsignedMax = *constant - 1;
    } else if (kind == BinaryKind::LShr || kind == BinaryKind::UDiv) {
      bounds.unsignedMax =
          binary.Evaluate(Of(BinaryOperation::Left(node), depth).unsignedMax, *constant)
              .value_or(bounds.unsignedMax);
    } else if (kind == BinaryKind::Add) {
      const Bounds left = Of(BinaryOperation::Left(node), depth);
      Shift(bounds.unsignedMin, bounds.unsignedMax, left.unsignedMin, left.unsignedMax, *constant,
            false);
      Shift(bounds.signedMin, bounds.signedMax, left.signedMin, left.signedMax, *constant, true);
    }
  }
};

/// How an integer within the bounds can compare with a constant.
unsigned OutcomesWithin(const Bounds &bounds, const APInt &constant, bool isSigned) {
  const bool mayBeEqual = constant.uge(bounds.unsignedMin) && constant.ule(bounds.unsignedMax) &&
                          constant.sge(bounds.signedMin) && constant.sle(bounds.signedMax);
  const bool mayBeLess =
      isSigned ? bounds.signedMin.slt(constant) : bounds.unsignedMin.ult(constant);
  const bool mayBeGreater =
      isSigned ? bounds.signedMax.sgt(constant) : bounds.unsignedMax.ugt(constant);
  return (mayBeEqual ? outcome::Equal : 0) | (mayBeLess ? outcome::Less : 0) |
         (mayBeGreater ? outcome::Greater : 0);
}

unsigned OutcomesOfFloats(Output &left, Output &right) {
  const auto constant = FloatValueOf(right);
  if (constant && constant->isNaN())
    return outcome::Unordered;
  const bool isMagnitude =
      constant && constant->isZero() && CallsIntrinsic(TraceOrigin(left).node(), "fabs.");
  return OutcomesOf(Relation::FTrue) & ~(isMagnitude ? outcome::Less : 0);
}

/// Whether "less" means the same in both relations, or does not matter to one.
bool HaveOneOrder(Relation a, Relation b) {
  return a <= Relation::Ne || b <= Relation::Ne || (a >= Relation::Sgt) == (b >= Relation::Sgt);
}

} // namespace

Bounds BoundsOf(Output &value) {
  return BoundsFinder{FactsIn(value.region())}.Of(value);
}

::llvm::KnownBits KnownBitsOf(Output &value, size_t depth) {
  using ::llvm::KnownBits;
  if (const APInt *constant = IntegerValueOf(value))
    return KnownBits::makeConstant(*constant);
  const uint32_t width = As<IntegerType>(value.type())->bits();
  const Node *node = depth <= MaxOperandDepth ? TraceOrigin(value).node() : nullptr;
  const auto operand = [&](size_t index) { return KnownBitsOf(node->operand(index), depth + 1); };
  if (As<SelectOperation>(node))
    return operand(1).intersectWith(operand(2));
  if (const auto *cast = As<CastOperation>(node); cast && cast->kind() <= CastKind::SExt)
    return cast->kind() == CastKind::SExt ? operand(0).sext(width) : operand(0).zextOrTrunc(width);
  const auto *binary = As<BinaryOperation>(node);
  if (!binary)
    return {width};
  const bool hasConstant = IntegerValueOf(BinaryOperation::Right(*node)) != nullptr;
  switch (binary->kind()) {
  case BinaryKind::And: return operand(0) & operand(1);
  case BinaryKind::Or: return operand(0) | operand(1);
  case BinaryKind::Xor: return operand(0) ^ operand(1);
  case BinaryKind::Add: return KnownBits::add(operand(0), operand(1));
  case BinaryKind::Shl:
    return hasConstant ? KnownBits::shl(operand(0), operand(1)) : KnownBits(width);
  case BinaryKind::LShr:
    return hasConstant ? KnownBits::lshr(operand(0), operand(1)) : KnownBits(width);
  default: return {width};
  }
}

std::optional<bool> KnownResult(const Node &comparison) {
  const CompareOperation &compare = *As<CompareOperation>(&comparison);
  const Relation relation = compare.relation();
  Output &left = CompareOperation::Left(comparison);
  Output &right = CompareOperation::Right(comparison);
  const BoundsFinder finder{FactsIn(comparison.region())};

  unsigned possible = outcome::Less | outcome::Equal | outcome::Greater;
  if (compare.IsFloatingPoint())
    possible = OutcomesOfFloats(left, right);
  else if (const APInt *constant = IntegerValueOf(right))
    possible = OutcomesWithin(finder.Of(left), *constant, relation >= Relation::Sgt);
  for (const Fact &fact : finder.facts) {
    const bool isStraight = IsSameValue(*fact.left, left) && IsSameValue(*fact.right, right);
    if (!isStraight && !(IsSameValue(*fact.left, right) && IsSameValue(*fact.right, left)))
      continue;
    unsigned outcomes = OutcomesOf(isStraight ? fact.relation : Swapped(fact.relation));
    // In another order, all that carries over is whether the two can be equal, or unequal.
    const bool isOtherOrder = !HaveOneOrder(fact.relation, relation) ||
                              (!compare.IsFloatingPoint() && relation <= Relation::Ne);
    if (isOtherOrder && (outcomes & (outcome::Less | outcome::Greater)))
      outcomes |= outcome::Less | outcome::Greater;
    possible &= outcomes;
  }
  if ((possible & OutcomesOf(relation)) == 0)
    return false;
  return (possible & ~OutcomesOf(relation)) == 0 ? std::optional(true) : std::nullopt;
}

} // namespace jlm::llvm
