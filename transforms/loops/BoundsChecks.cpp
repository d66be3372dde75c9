#include "transforms/loops/BoundsChecks.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/loops/CountedLoop.hpp"
#include "jlm/llvm/analysis/loops/Recurrence.hpp"
#include "jlm/llvm/analysis/values/Conditions.hpp"
#include "jlm/llvm/ir/Frozen.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/Growth.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;
using enum BinaryKind;

/// In a larger body the checks take little of the time.
constexpr size_t MaxSize = 120;

/// A gamma whose other arm ends the loop or the run, unless `index` stands in a relation to
/// `bound`.
struct Check {
  const Region *passed;
  Relation relation;
  Recurrence index;
  Recurrence bound;
};

std::optional<Check> CheckFor(const Region &passed, const ThetaNode &theta) {
  const auto condition = ConditionOf(passed);
  if (!condition || IsOnFloats(condition->relation))
    return std::nullopt;
  auto index = Recurrence::Of(*condition->left, theta);
  auto bound = Recurrence::Of(*condition->right, theta);
  if (!index || !bound || LayoutOf(passed).BitSize(condition->left->type()) != index->bits())
    return std::nullopt;
  Relation relation = condition->relation;
  if (bound->ConstantStep() != 0) {
    std::swap(index, bound);
    relation = Swapped(relation);
  }
  const auto step = index->ConstantStep();
  const bool isMonotone = step == 0 || IsIntegerOrder(relation) ||
                          (relation == Relation::Ne && step && step->abs().isOne());
  if (bound->ConstantStep() != 0 || !isMonotone)
    return std::nullopt;
  return Check{&passed, relation, *index, *bound};
}

/// Collects the checks that each iteration makes. False if the loop has any other exit, or a call
/// or a loop beside which they would not matter.
bool FindChecks(const Region &region, const ThetaNode &theta, const RepeatPath &path,
                std::vector<Check> &checks) {
  for (Node &node : region.nodes()) {
    const GammaNode *gamma = As<GammaNode>(&node);
    if (!gamma) {
      if (Is<ThetaNode>(&node) || CallsFunction(&node))
        return false;
      continue;
    }
    const auto goesOn = [&](const Region &arm) {
      return ::llvm::is_contained(path.arms(), &arm) ||
             (gamma->arms().size() == 2 && DoesNotReturn(gamma->arm(1 - arm.index())));
    };
    const auto passed = std::ranges::find_if(gamma->arms(), goesOn);
    if (passed == gamma->arms().end())
      continue;
    const auto check = CheckFor(*passed, theta);
    if (!check || !FindChecks(*passed, theta, path, checks))
      return false;
    checks.push_back(*check);
  }
  return true;
}

/// The loop's last test, if its count is right even where a check would end the loop before. That
/// is not so for `!=` with a larger step, which might miss its bound, nor for a count that might
/// wrap.
std::optional<CountedLoop> CountOf(const ThetaNode &theta, const RepeatPath &path) {
  auto loop =
      path.conditions().empty() ? std::nullopt : CountedLoop::From(theta, path.conditions().back());
  if (!loop || !loop->HasKnownCount())
    return std::nullopt;
  const bool stepsByOne = loop->counter().step.abs().isOne();
  const bool mayMissBound = loop->relation() == Relation::Ne && !stepsByOne;
  const bool mayTakeAllValues =
      stepsByOne && !loop->TestsNext() && (OutcomesOf(loop->relation()) & outcome::Equal);
  return mayMissBound || mayTakeAllValues ? std::nullopt : loop;
}

/// Whether the check passes in each of the iterations from 0 to `repeats`. Each part is frozen,
/// since the loop may have ended before it would have looked at poison.
Output &MakeTest(const Check &check, Output &repeats) {
  Region &region = repeats.region();
  const Type &type = *IntegerType::Create(check.index.bits());
  const auto number = [&](Output &value) -> Output & {
    return CastOperation::Create(CastKind::PtrToInt, value, type);
  };
  const auto constant = [&](const APInt &value) -> Output & {
    return IntegerConstantOperation::Create(region, value);
  };
  Output &start = number(check.index.MakeStart(region));
  Output &bound = number(check.bound.MakeStart(region));
  Output &passesFirst = Frozen(CompareOperation::Create(check.relation, start, bound));
  const auto step = check.index.ConstantStep();
  if (step == 0)
    return passesFirst;

  // The room is how far the index may move: to the bound, or away from it until it wraps. An
  // unknown step is read as one towards the bound.
  const uint32_t bits = check.index.bits();
  const unsigned outcomes = OutcomesOf(check.relation);
  const bool rises = step ? !step->isNegative() : (outcomes & outcome::Less) != 0;
  const bool approaches = (outcomes & (rises ? outcome::Less : outcome::Greater)) != 0;
  const APInt least =
      IsSigned(check.relation) ? APInt::getSignedMinValue(bits) : APInt::getZero(bits);
  Output &limit = approaches ? bound : constant(rises ? least - 1 : least);
  Output *room = rises ? &BinaryOperation::Create(Sub, limit, start)
                       : &BinaryOperation::Create(Sub, start, limit);
  if (approaches && !(outcomes & outcome::Equal))
    room = &BinaryOperation::Create(Add, *room, constant(APInt::getAllOnes(bits)));

  Output *stride = step ? &constant(step->abs()) : nullptr;
  if (!stride) {
    Output &second = number(check.index.MakeAt(constant(APInt(bits, 1))));
    Output &distance = rises ? BinaryOperation::Create(Sub, second, start)
                             : BinaryOperation::Create(Sub, start, second);
    stride = &CreateIntrinsic(Builtin::UMax, {&Frozen(distance), &constant(APInt(bits, 1))});
  }
  Output &steps = BinaryOperation::Create(UDiv, *room, *stride);
  const Type &wider = bits > BitsOfNumber(repeats.type()) ? type : repeats.type();
  Output &passesLast =
      CompareOperation::Create(Relation::Ule, CastOperation::Create(CastKind::ZExt, repeats, wider),
                               CastOperation::Create(CastKind::ZExt, steps, wider));
  return BinaryOperation::Create(And, passesFirst, Frozen(passesLast));
}

void Version(ThetaNode &theta, const CountedLoop &loop, std::span<const Check> checks) {
  const rvsdg::InsertBefore position(theta);
  Output &repeats = loop.MakeRepeatCount();
  Output *allPass = &IntegerConstantOperation::Create(theta.region(), BoolType(), 1);
  for (const Check &check : checks)
    allPass = &BinaryOperation::Create(And, *allPass, MakeTest(check, repeats));
  // In each version this is a constant, so that the checks fold in one and stay in the other.
  for (const Check &check : checks) {
    GammaNode &gamma = *As<GammaNode>(check.passed->owner());
    const rvsdg::InsertBefore beforeCheck(gamma);
    const bool passesIfTrue = gamma.selector().ArmFor(1) == check.passed->index();
    gamma.predicate().SetOrigin(SelectOperation::Create(
        RouteTo(gamma.region(), *allPass),
        IntegerConstantOperation::Create(gamma.region(), BoolType(), passesIfTrue),
        gamma.predicate().origin()));
  }
  AddFallback(theta, *allPass);
}

} // namespace

void HoistBoundsChecks(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    ThetaNode *theta = As<ThetaNode>(&node);
    if (!theta || (node.annotations.flags & history::Fallback) ||
        WhyNotWorthGrowth(context, *theta) || CodeSize(theta->body(), MaxSize) > MaxSize)
      return;
    const RepeatPath path(*theta);
    const auto loop = CountOf(*theta, path);
    std::vector<Check> checks;
    if (!loop || !FindChecks(theta->body(), *theta, path, checks))
      return;
    // The loop's own test may be a gamma too.
    std::erase_if(checks, [&](const Check &check) {
      const Comparison tested = ConditionOf(*check.passed).value();
      return tested.left == path.conditions().back().left &&
             tested.right == path.conditions().back().right;
    });
    if (checks.empty() || !MayBeDuplicated(theta->body()) || !context.changes.TryChange())
      return;
    context.Remark(node, "moved the bounds checks out of a loop");
    Version(*theta, *loop, checks);
  });
}

} // namespace jlm::transforms
