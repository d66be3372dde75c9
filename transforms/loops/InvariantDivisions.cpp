#include "transforms/loops/InvariantDivisions.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/loops/CountedLoop.hpp"
#include "jlm/llvm/ir/Frozen.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/Growth.hpp"
#include "transforms/support/Preheader.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;
using enum BinaryKind;

/// The reciprocal takes a division itself.
constexpr double MinTripCount = 8;

Output &Compute(BinaryKind kind, Output &left, Output &right) {
  return BinaryOperation::Create(kind, left, right);
}

Output &ConstantLike(const Output &value, int64_t number) {
  return IntegerConstantOperation::Create(value.region(), value.type(), number);
}

/// All ones for a negative number, else 0.
Output &SignOf(Output &value) {
  return Compute(AShr, value, ConstantLike(value, As<IntegerType>(value.type())->bits() - 1));
}

Output &NegatedIf(Output &sign, Output &value) {
  return Compute(Sub, Compute(Xor, value, sign), sign);
}

Output &HighHalfOfProduct(Output &left, Output &right) {
  const uint32_t bits = As<IntegerType>(left.type())->bits();
  const Type &wide = *IntegerType::Create(2 * bits);
  Output &product = Compute(Mul, CastOperation::Create(CastKind::ZExt, left, wide),
                            CastOperation::Create(CastKind::ZExt, right, wide));
  return CastOperation::Create(CastKind::Trunc, Compute(LShr, product, ConstantLike(product, bits)),
                               left.type());
}

struct Divisor {
  /// Before the loop, which might never have divided by it.
  Divisor(Output &invariant, bool isSigned) {
    Output &value = Frozen(invariant);
    sign = isSigned ? &SignOf(value) : nullptr;
    magnitude = isSigned ? &NegatedIf(*sign, value) : &value;
    reciprocal =
        &Compute(UDiv, ConstantLike(value, -1),
                 Compute(Or, *magnitude,
                         CastOperation::Create(CastKind::ZExt,
                                               CompareOperation::Create(Relation::Eq, *magnitude,
                                                                        ConstantLike(value, 0)),
                                               value.type())));
  }

  Output *sign;
  Output *magnitude;
  Output *reciprocal;
};

Output &DivideUnsigned(Output &dividend, const Divisor &divisor, bool givesQuotient) {
  Region &region = dividend.region();
  Output &magnitude = RouteTo(region, *divisor.magnitude);
  Output &estimate = HighHalfOfProduct(dividend, RouteTo(region, *divisor.reciprocal));
  Output &rest = Compute(Sub, dividend, Compute(Mul, estimate, magnitude));
  if (!givesQuotient)
    return CreateIntrinsic(Builtin::UMin, {&rest, &Compute(Sub, rest, magnitude)});
  Output &isShort = CompareOperation::Create(Relation::Uge, rest, magnitude);
  return Compute(Add, estimate, CastOperation::Create(CastKind::ZExt, isShort, dividend.type()));
}

void Replace(Node &division, const Divisor &divisor) {
  const rvsdg::InsertBefore position(division);
  const BinaryKind kind = As<BinaryOperation>(&division)->kind();
  const bool givesQuotient = kind == UDiv || kind == SDiv;
  // It has several users now, which must agree on an undef.
  Output &dividend = Frozen(BinaryOperation::Left(division));
  Output *sign = divisor.sign ? &SignOf(dividend) : nullptr;
  Output *result =
      &DivideUnsigned(sign ? NegatedIf(*sign, dividend) : dividend, divisor, givesQuotient);
  if (sign && givesQuotient)
    sign = &Compute(Xor, *sign, RouteTo(division.region(), *divisor.sign));
  if (sign)
    result = &NegatedIf(*sign, *result);
  result->node()->annotations.location = division.annotations.location;
  ReplaceNode(division, Outputs{result});
}

bool RunsLong(const ThetaNode &theta) {
  if (const auto measured = ProfiledTripCount(theta))
    return *measured >= MinTripCount;
  const auto counted = CountedLoop::Of(theta);
  return counted && !counted->SimulatedTripCount(static_cast<size_t>(MinTripCount));
}

/// With the signs, the multiplications start sooner than a division, but take longer.
bool IsAwaitedByNextIteration(const Node &division, const ThetaNode &theta) {
  return std::ranges::any_of(theta.body().arguments(), [&](const Output &pre) {
    const Output &post = theta.loop_value(pre.index()).post.origin();
    return CyclesBetween(pre, division.output(0)) > 0 &&
           (&post == &division.output(0) || CyclesBetween(division.output(0), post) > 0);
  });
}

void ReduceIn(PassContext &context, ThetaNode &theta) {
  ::llvm::SmallDenseMap<std::pair<Output *, unsigned>, std::optional<Divisor>> divisors;
  for (Node *node : TopDown(theta.body())) {
    const auto *binary = As<BinaryOperation>(node);
    const auto *type =
        binary && binary->MayTrap() ? As<IntegerType>(node->output(0).type()) : nullptr;
    if (!type || (type->bits() != 32 && type->bits() != 64) ||
        type->bits() > LayoutOf(theta.region()).PointerBits(0))
      continue;
    const bool isSigned = binary->kind() == SDiv || binary->kind() == SRem;
    const Preheader preheader(theta);
    Output *invariant = preheader.Outside(TraceThroughBarriers(BinaryOperation::Right(*node)));
    if (!invariant || ConstantOperationOf(*invariant) ||
        preheader.Outside(BinaryOperation::Left(*node)) || WhyNotWorthGrowth(context, theta) ||
        !RunsLong(theta) || (isSigned && IsAwaitedByNextIteration(*node, theta)) ||
        !context.changes.TryChange())
      continue;
    context.Remark(*node, "divides by an invariant through a multiplication");
    std::optional<Divisor> &divisor = divisors[{invariant, isSigned}];
    if (!divisor)
      divisor.emplace(RouteTo(theta.region(), *invariant), isSigned);
    Replace(*node, *divisor);
  }
}

} // namespace

void MultiplyByReciprocals(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    if (ThetaNode *theta = As<ThetaNode>(&node))
      ReduceIn(context, *theta);
  });
}

} // namespace jlm::transforms
