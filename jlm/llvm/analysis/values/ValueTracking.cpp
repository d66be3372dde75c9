// How `IntegerFacts::Of` goes through the graph.

#include "jlm/llvm/analysis/values/FactTracker.hpp"
#include "jlm/llvm/analysis/values/IntegerFacts.hpp"
#include "jlm/llvm/analysis/values/KnownValues.hpp"
#include "jlm/llvm/analysis/values/PointerFacts.hpp"
#include "jlm/llvm/analysis/values/UsedFacts.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "rvsdg/Error.hpp"

#include <bit>

namespace jlm::llvm {
namespace {

using ::llvm::ConstantRange;
using ::llvm::KnownBits;

uint32_t WidthOf(const Output &value) {
  return As<IntegerType>(value.type())->bits();
}

/// What a loop may well preserve of a value: that it is not negative, and its low zeros.
IntegerFacts Widened(const IntegerFacts &facts) {
  KnownBits bits(facts.width());
  if (facts.IsNonNegative())
    bits.makeNonNegative();
  bits.Zero.setLowBits(facts.bits().countMinTrailingZeros());
  return {ConstantRange::getFull(facts.width()), bits};
}

class Tracker final : public FactTracker<Tracker, IntegerFacts> {
public:
  using FactTracker::FactTracker;

  static IntegerFacts Unknown(const Output &value) { return IntegerFacts::Unknown(WidthOf(value)); }
  static IntegerFacts Impossible(const Output &value) {
    return IntegerFacts::Impossible(WidthOf(value));
  }
  static bool IsUnknown(const IntegerFacts &facts) {
    return facts.range().isFullSet() && facts.bits().isUnknown();
  }
  static std::optional<IntegerFacts> OfConstant(Output &value) {
    const APInt *constant = IntegerValueOf(value);
    return constant ? std::optional(IntegerFacts::Exactly(*constant)) : std::nullopt;
  }

  static IntegerFacts AtAGlance(Output &value) {
    const Node *node = value.node();
    if (const auto *cast = As<CastOperation>(node); cast && ResizesInteger(cast->kind()))
      return Unknown(node->operand(0)).After(cast->kind(), WidthOf(value));
    const auto *binary = As<BinaryOperation>(node);
    const auto right = binary ? OfConstant(BinaryOperation::Right(*node)) : std::nullopt;
    return right ? Unknown(value).After(binary->kind(), *right, 0) : Unknown(value);
  }

  IntegerFacts Given(const IntegerFacts &facts, const Comparison &condition) {
    return facts.Given(condition.relation, OfLimit(*condition.right));
  }

  IntegerFacts FromComputation(Output &value) {
    Node *node = value.node();
    if (const auto *binary = As<BinaryOperation>(node))
      return FromArithmetic(binary->kind(), *node);
    if (const auto *cast = As<CastOperation>(node)) {
      if (ResizesInteger(cast->kind()))
        return Of(node->operand(0)).After(cast->kind(), WidthOf(value));
      return cast->kind() == CastKind::PtrToInt ? OfAddress(node->operand(0), WidthOf(value))
                                                : Unknown(value);
    }
    return WithStatedRanges(CallsIntrinsic(node) ? FromIntrinsic(*node) : Unknown(value), value);
  }

  /// Ranges would widen one step at a time, so this assumes at once what is likely to last.
  IntegerFacts Induce(const rvsdg::LoopValue &carried, const IntegerFacts &first,
                      const auto &after) {
    const auto counter = LoopCounter::At(carried.pre);
    const ::llvm::SaveAndRestore inducing(isInducing_, true);
    for (IntegerFacts assumed = counter ? InvariantOf(*counter, first) : Widened(first);;) {
      const IntegerFacts all = after(assumed);
      if (counter || assumed.bits().Zero.isSubsetOf(all.bits().Zero))
        return all.And(assumed);
      if (!Spend())
        return Unknown(carried.pre);
      assumed = Widened(all.Or(assumed));
    }
  }

private:
  /// Hashes and random numbers are often computed in `int`, as in `h = 31 * h + c`, and their
  /// programs count on the overflow. So a product's flags say nothing around a loop, unless a
  /// remainder keeps the value small; and no flag does where it is sure to be broken.
  IntegerFacts FromArithmetic(BinaryKind kind, const Node &node) {
    const ::llvm::SaveAndRestore inducing(isInducing_, isInducing_ && kind != BinaryKind::SRem);
    const IntegerFacts left = Of(BinaryOperation::Left(node));
    const IntegerFacts right = Of(BinaryOperation::Right(node));
    const bool mayScramble = isInducing_ && (kind == BinaryKind::Mul || kind == BinaryKind::Shl);
    const IntegerFacts facts = left.After(kind, right, mayScramble ? 0 : node.annotations.flags);
    return facts.IsImpossible() ? left.After(kind, right, 0) : facts;
  }

  IntegerFacts OfAddress(Output &address, uint32_t width) const {
    KnownBits bits(width);
    bits.Zero.setLowBits(
        std::min<uint32_t>(std::countr_zero(PointerFacts::Of(address, budget()).alignment), width));
    return {ConstantRange::getFull(width), bits};
  }

  IntegerFacts FromIntrinsic(const Node &call) {
    const auto arguments = CallOperation::Arguments(call);
    const Output &result = call.output(0);
    const Builtin intrinsic = InfoOf(&call).builtin;
    if (intrinsic == Builtin::None || arguments.empty() || &arguments[0].type() != &result.type())
      return Unknown(result);
    const IntegerFacts first = Of(arguments[0].origin());
    const bool isBinary = arguments.size() > 1 && &arguments[1].type() == &result.type();
    return first.After(intrinsic, isBinary ? Of(arguments[1].origin()) : first);
  }

  /// With the ranges that attributes and metadata state.
  static IntegerFacts WithStatedRanges(IntegerFacts facts, const Output &value) {
    const auto add = [&](const ConstantRange &range) {
      if (range.getBitWidth() == facts.width())
        facts = facts.And({range, KnownBits(facts.width())});
    };
    const ValueAttributes stated = ValueAttributes::Of(value);
    for (const AttributeSet *set : {&stated.own, &stated.callee}) {
      if (set->range)
        add(*set->range);
    }
    if (const auto *metadata =
            value.node() ? MetadataOf<ValueRange>(value.node()->annotations) : nullptr)
      add(metadata->range);
    return facts;
  }

  /// What no step can break, whatever ends the loop.
  static IntegerFacts InvariantOf(const LoopCounter &counter, const IntegerFacts &first) {
    const APInt &step = counter.step;
    KnownBits lowBits(first.width());
    const APInt isKept = APInt::getLowBitsSet(first.width(), step.countr_zero());
    lowBits.Zero = first.bits().Zero & isKept;
    lowBits.One = first.bits().One & isKept;
    IntegerFacts facts(ConstantRange::getFull(first.width()), lowBits);
    if (counter.NeverWraps(true))
      facts = facts.Given(step.isNegative() ? Relation::Sle : Relation::Sge, first);
    return counter.NeverWraps(false) ? facts.Given(Relation::Uge, first) : facts;
  }

  bool isInducing_ = false;
};

} // namespace

bool NeverRepeats(const rvsdg::ThetaNode &theta) {
  return std::ranges::any_of(RepeatPath(theta).conditions(), [&](const Comparison &needed) {
    if (!Is<IntegerType>(needed.left->type()))
      return false;
    Tracker tracker(theta.region(), IntegerFacts::UsualBudget);
    tracker.AssumeFirstIteration(theta);
    const IntegerFacts limit = tracker.Of(*needed.right);
    return !Tracker::IsUnknown(limit) &&
           tracker.Of(*needed.left).Given(needed.relation, limit).IsImpossible();
  });
}

IntegerFacts IntegerFacts::In(const Region &region, Output &value, size_t budget) {
  if (!Is<IntegerType>(value.type()))
    throw rvsdg::Error("expected an integer, but got a value of type " +
                       value.type().debug_string());
  IntegerFacts facts = Tracker(region, budget).Of(value);
  return UsedFacts::Note(region, value,
                         facts.IsImpossible() ? Unknown(facts.width()) : std::move(facts));
}

} // namespace jlm::llvm
