#include "transforms/values/Idioms.hpp"

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/values/Bytes.hpp"
#include "transforms/values/Clamps.hpp"
#include "transforms/values/Powers.hpp"

namespace jlm::transforms {
namespace {

/// An intrinsic and its operands.
struct Idiom {
  Builtin intrinsic;
  Outputs operands;
};

bool IsNegationOf(Output &negation, Output &value) {
  const Node *node = AsBinary(negation, BinaryKind::Sub);
  const APInt *left = node ? IntegerValueOf(BinaryOperation::Left(*node)) : nullptr;
  return left && left->isZero() && IsSameValue(BinaryOperation::Right(*node), value);
}

/// Whether the value is `a - b` without overflow, perhaps after both are extended in that way.
bool IsDifferenceOf(Output &difference, Output &a, Output &b, bool isSigned) {
  const Node *node = AsBinary(difference, BinaryKind::Sub);
  const auto standsFor = [&](Output &operand, Output &compared) {
    const auto *cast = As<CastOperation>(operand.node());
    return (isSigned && IsSameValue(operand, compared)) ||
           (cast && cast->kind() == (isSigned ? CastKind::SExt : CastKind::ZExt) &&
            IsSameValue(operand.node()->operand(0), compared));
  };
  return node && (FlagsOf(difference) & flag::NoSignedWrap) &&
         standsFor(BinaryOperation::Left(*node), a) && standsFor(BinaryOperation::Right(*node), b);
}

std::optional<Idiom> MatchSelect(const Node &select) {
  const Node *test = SelectOperation::Condition(select).node();
  const auto *compare = As<CompareOperation>(test);
  if (!compare || !IsIntegerOrder(compare->relation()))
    return std::nullopt;
  Output &left = CompareOperation::Left(*test);
  Output &right = CompareOperation::Right(*test);
  Output *ifLess = &SelectOperation::IfTrue(select);
  Output *ifGreater = &SelectOperation::IfFalse(select);
  if (OutcomesOf(compare->relation()) & outcome::Greater)
    std::swap(ifLess, ifGreater);

  const bool isSigned = IsSigned(compare->relation());
  // `x <= 5` has become `x < 6`, so a constant may be next to the bound, on the side that holds.
  const APInt *bound = IntegerValueOf(right);
  const unsigned outcomes = OutcomesOf(compare->relation());
  const auto isBound = [&](Output &value) {
    const APInt *constant = bound ? IntegerValueOf(value) : nullptr;
    return IsSameValue(value, right) ||
           (constant && &value.type() == &right.type() && !(outcomes & outcome::Equal) &&
            Holds(compare->relation(), *constant, *bound) &&
            (outcomes & outcome::Less ? *bound - *constant : *constant - *bound).isOne());
  };
  if (IsSameValue(*ifLess, left) && isBound(*ifGreater))
    return Idiom{isSigned ? Builtin::SMin : Builtin::UMin, {&left, ifGreater}};
  if (isBound(*ifLess) && IsSameValue(*ifGreater, left))
    return Idiom{isSigned ? Builtin::SMax : Builtin::UMax, {&left, ifLess}};
  if (IsDifferenceOf(*ifGreater, left, right, isSigned) &&
      IsDifferenceOf(*ifLess, right, left, isSigned))
    return Idiom{Builtin::Abs, {ifGreater}};
  const bool testsSign = isSigned && bound &&
                         (bound->isZero() || (bound->isAllOnes() && outcomes == outcome::Greater));
  if (testsSign && IsSameValue(*ifGreater, left) && IsNegationOf(*ifLess, left))
    return Idiom{Builtin::Abs, {&left}};
  return std::nullopt;
}

/// `value` itself, if it is not such a mask.
Output &WithoutMask(Output &value, uint32_t width) {
  const Node *masked = AsBinary(value, BinaryKind::And);
  const APInt *mask = masked ? IntegerValueOf(BinaryOperation::Right(*masked)) : nullptr;
  return mask && std::has_single_bit(width) && *mask == width - 1 ? BinaryOperation::Left(*masked)
                                                                  : value;
}

Output &WithoutExtension(Output &value) {
  const auto *cast = As<CastOperation>(value.node());
  return cast && cast->kind() == CastKind::ZExt ? value.node()->operand(0) : value;
}

/// Whether shifting by one count and back by the other goes all the way round.
bool IsRestOf(Output &rest, Output &count, uint32_t width) {
  const APInt *a = IntegerValueOf(rest);
  const APInt *b = IntegerValueOf(count);
  if (a && b)
    return a->getLimitedValue(width) + b->getLimitedValue(width) == width;
  Output &narrow = WithoutExtension(rest);
  Output &unmasked = WithoutMask(narrow, width);
  const Node *difference = AsBinary(unmasked, BinaryKind::Sub);
  const APInt *whole = difference ? IntegerValueOf(BinaryOperation::Left(*difference)) : nullptr;
  if (!whole || (*whole != width && !(whole->isZero() && &unmasked != &narrow)))
    return false;
  Output &subtracted = BinaryOperation::Right(*difference);
  return IsSameValue(subtracted, WithoutExtension(count)) ||
         IsSameValue(subtracted, WithoutMask(WithoutExtension(count), width));
}

/// `x << n | x >> (width - n)`
std::optional<Idiom> MatchRotation(const Node &either) {
  for (const size_t first : {0, 1}) {
    const Node *up = AsBinary(either.operand(first), BinaryKind::Shl);
    const Node *down = AsBinary(either.operand(1 - first), BinaryKind::LShr);
    if (!up || !down || !IsSameValue(BinaryOperation::Left(*up), BinaryOperation::Left(*down)))
      continue;
    const uint32_t width = As<IntegerType>(either.output(0).type())->bits();
    Output *value = &BinaryOperation::Left(*up);
    if (IsRestOf(BinaryOperation::Right(*down), BinaryOperation::Right(*up), width))
      return Idiom{Builtin::FunnelShiftLeft, {value, value, &BinaryOperation::Right(*up)}};
    if (IsRestOf(BinaryOperation::Right(*up), BinaryOperation::Right(*down), width))
      return Idiom{Builtin::FunnelShiftRight, {value, value, &BinaryOperation::Right(*down)}};
  }
  return std::nullopt;
}

/// A select that keeps a value within constants, in a form that `MatchSelect` does not see: it
/// gives the low bits, or tests the value from before another limit.
Output *MakeClamp(PassContext &context, Output &select) {
  const Clamp clamp = Clamp::Of(select);
  if (clamp.value == &select || !context.changes.TryChange())
    return nullptr;
  Region &region = select.region();
  Output *value = &RouteTo(region, *clamp.value);
  const auto limit = [&](Builtin extremum, const APInt &bound) {
    value = &CreateIntrinsic(extremum, {value, &IntegerConstantOperation::Create(region, bound)});
    value->node()->annotations.location = select.node()->annotations.location;
  };
  if (!clamp.lowest.isMinSignedValue())
    limit(Builtin::SMax, clamp.lowest);
  if (!clamp.highest.isMaxSignedValue() || clamp.lowest.isMinSignedValue())
    limit(Builtin::SMin, clamp.highest);
  return &CastOperation::Create(CastKind::Trunc, *value, select.type());
}

void Recognize(PassContext &context, Node &node) {
  const bool isOr = AsBinary(node.output(0), BinaryKind::Or) != nullptr;
  const bool isSum = AsBinary(node.output(0), BinaryKind::Add) && !IntegerValueOf(node.operand(1));
  if (!isOr && !isSum && !Is<SelectOperation>(&node))
    return;
  const rvsdg::InsertBefore position(node);
  Output *replacement =
      isOr || isSum ? CombineBytes(context, node.output(0)) : MakeClamp(context, node.output(0));
  if (!replacement && isSum)
    return;
  if (!replacement) {
    auto idiom = isOr ? MatchRotation(node) : MatchSelect(node);
    if (!idiom || !context.changes.TryChange())
      return;
    // The most negative number is no poison.
    if (idiom->intrinsic == Builtin::Abs)
      idiom->operands.push_back(&ZeroOperation::Create(node.region(), BoolType()));
    replacement = &CreateIntrinsic(idiom->intrinsic, idiom->operands);
  }
  replacement->node()->annotations.location = node.annotations.location;
  ReplaceNode(node, {&replacement, 1});
}

void RecognizeIn(PassContext &context, const Region &region) {
  // From the results, so that the whole of a tree of `or`s is seen before its parts.
  for (Node *node : BottomUp(region)) {
    if (const auto *structural = As<rvsdg::StructuralNode>(node))
      std::ranges::for_each(structural->subregions(),
                            [&](const Region &inner) { RecognizeIn(context, inner); });
    else if (node->noutputs() == 1 && !node->HasUsers() &&
             context.log[rvsdg::Rewriter::DeadNode].TryChange())
      node->region().Remove(*node);
    else if (node->noutputs() == 1 && Is<IntegerType>(node->output(0).type()) &&
             &node->output(0).type() != &BoolType())
      Recognize(context, *node);
    else
      ExpandPower(context, *node);
  }
}

} // namespace

void RecognizeIdioms(PassContext &context) {
  RecognizeIn(context, context.body());
}

} // namespace jlm::transforms
