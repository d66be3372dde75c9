#include "jlm/llvm/analysis/loops/CountedLoop.hpp"

#include "jlm/llvm/analysis/values/IntegerFacts.hpp"
#include "jlm/llvm/analysis/values/LoopCounter.hpp"
#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"

namespace jlm::llvm {

using rvsdg::ThetaNode;
using enum BinaryKind;

std::optional<CountedLoop> CountedLoop::Of(const ThetaNode &theta) {
  const auto condition =
      ComparisonFor(theta.predicate().origin(), theta.selector(), ThetaNode::Repeat);
  return condition ? From(theta, *condition) : std::nullopt;
}

bool CountedLoop::Ends(const ThetaNode &theta) {
  const RepeatPath path(theta);
  return std::ranges::any_of(path.conditions(), [&](const Comparison &condition) {
    const auto loop = From(theta, condition);
    return loop && loop->HasKnownCount();
  });
}

std::optional<size_t> CountedLoop::MostTrips(const ThetaNode &theta, size_t limit) {
  const RepeatPath path(theta);
  std::optional<size_t> most;
  for (const Comparison &condition : path.conditions()) {
    const auto loop = From(theta, condition);
    if (const auto count = loop ? loop->SimulatedTripCount(most.value_or(limit)) : std::nullopt)
      most = count;
  }
  return most;
}

std::optional<CountedLoop> CountedLoop::From(const ThetaNode &theta, const Comparison &condition) {
  for (Output *tested : {condition.left, condition.right}) {
    const Comparison test = condition.About(*tested).value();
    if (!ConstantOperationOf(*test.right) && Encloses(theta.body(), test.right->region()))
      continue;
    const Node *step = As<SimpleNode>(tested->node());
    Output &pre = step && step->ninputs() > 0 ? TraceOrigin(step->operand(0)) : *tested;
    const auto counter = &pre.region() == &theta.body() ? LoopCounter::At(pre) : std::nullopt;
    if (counter && (!step || &counter->next == tested))
      return CountedLoop(*counter, step != nullptr, test.relation, *test.right);
  }
  return std::nullopt;
}

std::optional<size_t> CountedLoop::SimulatedTripCount(size_t limit) const {
  const APInt zero = APInt::getZero(CounterBits());
  APInt distance = zero;
  const APInt *start = IntegerValueOf(counter_.start());
  const APInt *bound = IntegerValueOf(bound_);
  Relation relation = relation_;
  if (Is<PointerType>(bound_.type())) {
    // Within one object, addresses are ordered as their offsets are.
    const auto bytes = Address(bound_).DistanceFrom(Address(counter_.start()));
    if (!bytes || !HasKnownCount())
      return std::nullopt;
    distance = APInt(CounterBits(), *bytes, true, true);
    start = &zero;
    bound = &distance;
    relation = WithSign(relation, true);
  }
  if (!start || !bound)
    return std::nullopt;
  APInt value = testsNext_ ? *start + counter_.step : *start;
  for (size_t count = 1; count <= limit; ++count, value += counter_.step) {
    if (!Holds(relation, value, *bound))
      return count;
  }
  return std::nullopt;
}

std::optional<uint64_t> CountedLoop::ConstantTripCount() const {
  const APInt *start = IntegerValueOf(counter_.start());
  const APInt *bound = IntegerValueOf(bound_);
  if (!start || !bound || !HasKnownCount())
    return std::nullopt;
  const APInt first = testsNext_ ? *start + counter_.step : *start;
  if (!Holds(relation_, first, *bound))
    return 1;
  APInt room = counter_.step.isNegative() ? first - *bound : *bound - first;
  room -= OutcomesOf(relation_) & outcome::Equal ? 0 : 1;
  const APInt steps = room.udiv(counter_.step.abs());
  return steps.isIntN(62) ? std::optional(steps.getZExtValue() + 2) : std::nullopt;
}

bool CountedLoop::NeverWraps() const {
  if (relation_ == Relation::Ne)
    return counter_.NeverWraps(true) || counter_.NeverWraps(false);
  return counter_.NeverWraps(IsSigned(relation_));
}

bool CountedLoop::HasKnownCount() const {
  const auto *pointer = As<PointerType>(bound_.type());
  if (CounterBits() < 2 || (pointer && (pointer->address_space() != 0 || !NeverWraps() ||
                                        LayoutOf(bound_.region()).PointerBits(0) != CounterBits())))
    return false;
  if (relation_ == Relation::Ne)
    return counter_.step.abs().isOne() || NeverWraps();
  const unsigned approaching = counter_.step.isNegative() ? outcome::Greater : outcome::Less;
  if ((OutcomesOf(relation_) & ~outcome::Equal) != approaching)
    return false;
  return NeverWraps() || HasRoomPastBound();
}

bool CountedLoop::HasRoomPastBound() const {
  const IntegerFacts repeating =
      IntegerFacts::Unknown(CounterBits()).Given(relation_, IntegerFacts::Of(bound_));
  if (repeating.IsImpossible())
    return true;
  const APInt &step = counter_.step;
  const bool isStrict = !(OutcomesOf(relation_) & outcome::Equal);
  bool wraps = false;
  if (IsSigned(relation_))
    std::ignore =
        (step.isNegative() ? repeating.SignedMin() : repeating.SignedMax()).sadd_ov(step, wraps);
  else
    std::ignore = step.isNegative() ? repeating.UnsignedMin().usub_ov(-step, wraps)
                                    : repeating.UnsignedMax().uadd_ov(step, wraps);
  return !wraps || (isStrict && step.abs().isOne());
}

Output &CountedLoop::MakeRepeatCount() const {
  Region &region = counter_.start().region();
  const Type &type = *IntegerType::Create(CounterBits());
  const auto constant = [&](const APInt &value) -> Output & {
    return IntegerConstantOperation::Create(region, value);
  };
  const auto plus = [&](Output &value, int64_t addend) -> Output & {
    return BinaryOperation::Create(Add, value,
                                   IntegerConstantOperation::Create(region, type, addend));
  };
  Output *start = &counter_.start();
  Output &bound = RouteTo(region, bound_);
  // A test of the start itself is better, since the loop's guard has usually decided that.
  const bool stepsFirst = testsNext_ && !NeverWraps();
  if (stepsFirst)
    start = &BinaryOperation::Create(Add, *start, constant(counter_.step));

  Output *from = &CastOperation::Create(CastKind::PtrToInt, *start, type);
  Output *to = &CastOperation::Create(CastKind::PtrToInt, bound, type);
  if (counter_.step.isNegative())
    std::swap(from, to);
  Output &distance = BinaryOperation::Create(Sub, *to, *from);
  Output &room = OutcomesOf(relation_) & outcome::Equal ? distance : plus(distance, -1);
  Output &steps = BinaryOperation::Create(UDiv, room, constant(counter_.step.abs()));
  Output &repeats = testsNext_ && !stepsFirst ? steps : plus(steps, 1);
  if (relation_ == Relation::Ne && (testsNext_ || counter_.step.abs().isOne()))
    return repeats;
  Output &isEntered = CompareOperation::Create(relation_, *start, bound);
  return SelectOperation::Create(isEntered, repeats, ZeroOperation::Create(region, type));
}

Output &CountedLoop::MakeTripCount(const Type &type) const {
  Output &repeats = CastOperation::Resize(CastKind::ZExt, MakeRepeatCount(), type);
  return BinaryOperation::Create(Add, repeats,
                                 IntegerConstantOperation::Create(repeats.region(), type, 1));
}

} // namespace jlm::llvm
