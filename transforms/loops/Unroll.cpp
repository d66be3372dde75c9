#include "transforms/loops/Unroll.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/analysis/loops/CountedLoop.hpp"
#include "jlm/llvm/analysis/loops/Recurrence.hpp"
#include "jlm/llvm/analysis/loops/SimulatedLoop.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"
#include "transforms/Steps.hpp"
#include "transforms/cleanup/Normalize.hpp"
#include "transforms/loops/BodyCopies.hpp"
#include "transforms/support/History.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;

constexpr double MinNumGroups = 3;
/// Each copy of a branch must be learnt by the predictor, which only a long loop repays.
constexpr uint64_t MinTripsWithBranches = 1024;

/// The loop values after so many copies of the body.
Outputs Repeat(const ThetaNode &theta, Region &region, Outputs values, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    values = Iterate(theta, region, values);
    values.erase(values.begin());
  }
  return values;
}

/// Once the loop is unrolled, such an array may become values.
bool IndexesLocalArray(const ThetaNode &theta) {
  return AnyNode(theta.body(), [&](Node &node) {
    if (!IsPlainLoadOrStore(&node))
      return false;
    const Address address(node.operand(0));
    return Is<AllocaOperation>(address.object().node()) &&
           Encloses(theta.body(), address.base().region()) && Recurrence::Of(address.base(), theta);
  });
}

std::optional<std::string_view> WhyNotUnrollable(const PassContext &context, const ThetaNode &theta,
                                                 std::optional<size_t> tripCount) {
  if (!tripCount)
    return "its trip count is not a small constant";
  const size_t limit =
      IsUnrollingRequested(theta) ? MaxRequestedSize : context.ValueOf(UnrollMaxSize);
  const size_t size = CodeSize(theta.body(), limit) * *tripCount;
  if (size > limit && (size > limit + (limit / 2) || !IndexesLocalArray(theta)))
    return "it would grow too large";
  return WhyNotCopyable(context, theta);
}

/// Whether the vectorizer has seen to the loop, or is still to.
bool IsLeftToVectors(const ThetaNode &theta) {
  constexpr Flags AfterFailedTest = history::Vectorized | history::Fallback;
  return (theta.annotations.flags & AfterFailedTest) != AfterFailedTest &&
         LoopHints::Of(theta).HasAny({LoopHint::IsVectorized, LoopHint::VectorizeEnable});
}

/// How many iterations to run at a time. More than 1 needs a pragma, or a short body.
size_t FactorFor(const PassContext &context, const ThetaNode &theta, const CountedLoop &loop) {
  if (const auto requested = RequestedFactor(theta)) {
    const size_t size = std::max<size_t>(CodeSize(theta.body(), MaxRequestedSize), 1);
    return std::min<size_t>({*requested, MaxRequestedFactor, MaxRequestedSize / size});
  }
  if (IsLeftToVectors(theta) || LoopHints::Of(theta).Has(LoopHint::UnrollRuntimeDisable))
    return 1;
  const bool mayBranch = loop.ConstantTripCount() >= MinTripsWithBranches;
  if (AnyNode(theta.body(), [&](Node &node) {
        return Is<rvsdg::GammaNode>(&node) ? !mayBranch
                                           : !Is<SimpleNode>(&node) || CallsFunction(&node);
      }))
    return 1;
  // An iteration runs only a part of a body with branches.
  const bool hasBranches =
      AnyNode(theta.body(), [](Node &node) { return Is<rvsdg::GammaNode>(&node); });
  const size_t numCopiesThatFit = context.ValueOf(PartialUnrollMaxSize) * (hasBranches ? 2 : 1) /
                                  std::max<size_t>(CodeSize(theta.body()), 1);
  const size_t factor = std::min<size_t>(numCopiesThatFit, context.ValueOf(PartialUnrollMaxFactor));
  // Most iterations should run in groups.
  const auto trips = factor > 1 ? ProfiledTripCount(theta) : std::nullopt;
  return trips ? std::min(factor, static_cast<size_t>(*trips / MinNumGroups)) : factor;
}

/// A theta that runs groups of iterations, `numGroups` times. Gives the loop values after it.
Outputs RunInGroups(const ThetaNode &theta, Region &region, Output &numGroups, size_t factor) {
  ThetaNode &grouped = ThetaNode::Create(region);
  grouped.annotations = {.location = theta.annotations.location,
                         .metadata = theta.annotations.metadata,
                         .flags = history::Inverted | history::Unrolled};
  Outputs values;
  for (Output *operand : theta.Operands())
    values.push_back(&grouped.AddLoopValue(RouteTo(region, *operand)).pre);
  values = Repeat(theta, grouped.body(), values, factor);
  for (size_t i = 0; i < values.size(); ++i) {
    grouped.loop_value(i).post.SetOrigin(*values[i]);
    values[i] = &grouped.output(i);
  }
  const rvsdg::LoopValue left = grouped.AddLoopValue(RouteTo(region, numGroups));
  const auto constant = [&](int64_t value) -> Output & {
    return IntegerConstantOperation::Create(grouped.body(), numGroups.type(), value);
  };
  left.post.SetOrigin(BinaryOperation::Create(BinaryKind::Add, left.pre, constant(-1)));
  // The branch weights go with the selector.
  const Relation test = RepeatsIfTrue(theta) ? Relation::Ne : Relation::Eq;
  grouped.SetPredicate(CompareOperation::Create(test, left.post.origin(), constant(0)),
                       theta.selector());
  return values;
}

/// Where groups leave no rest, the body itself grows, and only the last copy tests.
bool UnrollEvenly(ThetaNode &theta, const CountedLoop &loop, size_t factor) {
  const auto tripCount = loop.ConstantTripCount();
  while (tripCount && *tripCount % factor != 0)
    --factor;
  if (!tripCount || factor == 1)
    return false;
  const rvsdg::InsertBefore position(theta);
  ThetaNode &longer = ThetaNode::Create(theta.region());
  longer.annotations = theta.annotations;
  longer.annotations.flags |= history::Unrolled;
  Outputs values;
  for (Output *operand : theta.Operands())
    values.push_back(&longer.AddLoopValue(*operand).pre);
  const Outputs results =
      Iterate(theta, longer.body(), Repeat(theta, longer.body(), values, factor - 1));
  longer.SetPredicate(*results[0], theta.selector());
  if (!StatedOdds(theta).empty())
    StateTripCount(longer, static_cast<double>(*tripCount) / static_cast<double>(factor));
  for (size_t i = 0; i < values.size(); ++i)
    longer.loop_value(i).post.SetOrigin(*results[i + 1]);
  ReplaceByCopy(theta, longer.Results());
  return true;
}

/// Shares the iterations that the profile has seen out among the two loops.
void WeighGroups(rvsdg::GammaNode &guard, ThetaNode &grouped, ThetaNode &rest, double factor) {
  const auto trips = ProfiledTripCount(rest);
  if (!trips)
    return;
  const double leftOver = std::min(*trips, (factor + 1) / 2);
  const double numGroups = (*trips - leftOver) / factor;
  StateOdds(guard, {numGroups, std::max(1 - numGroups, 1 / (1 + numGroups) / factor)});
  StateTripCount(grouped, numGroups);
  StateTripCount(rest, leftOver);
}

void UnrollInGroups(ThetaNode &theta, const CountedLoop &loop, size_t factor) {
  const rvsdg::InsertBefore position(theta);
  Region &region = theta.region();
  Output &repeats = loop.MakeRepeatCount();
  Output &numGroups = BinaryOperation::Create(
      BinaryKind::UDiv, repeats,
      IntegerConstantOperation::Create(region, repeats.type(), static_cast<int64_t>(factor)));
  auto &gamma = rvsdg::GammaNode::Create(
      CompareOperation::Create(Relation::Ne, numGroups,
                               ZeroOperation::Create(region, repeats.type())),
      rvsdg::Selector::IfElse());
  const Outputs advanced = RunInGroups(theta, gamma.arm(0), numGroups, factor);
  WeighGroups(gamma, *As<ThetaNode>(advanced[0]->node()), theta, static_cast<double>(factor));
  for (Input &input : theta.inputs())
    input.SetOrigin(
        gamma.AddExit(Outputs{advanced[input.index()], &RouteTo(gamma.arm(1), input.origin())}));
  theta.annotations.flags |= history::Unrolled;
}

} // namespace

void UnrollLoop(ThetaNode &loop, size_t factor) {
  const auto counted = CountedLoop::Of(loop);
  if (!counted || !counted->HasKnownCount() || !MayBeDuplicated(loop.body()))
    throw rvsdg::Error(
        "expected a loop whose trip count is known, and that passes MayBeDuplicated");
  if (factor < 2 || std::cmp_greater_equal(std::bit_width(factor), counted->CounterBits()))
    throw rvsdg::Error("expected a factor to unroll by that is at least 2, and fits the counter");
  const auto tripCount = counted->ConstantTripCount();
  if (!tripCount || *tripCount % factor != 0 || !UnrollEvenly(loop, *counted, factor))
    UnrollInGroups(loop, *counted, factor);
}

void UnrollCompletely(PassContext &context) {
  bool changed = false;
  ForEachNode(context.body(), [&](Node &node) {
    ThetaNode *theta = As<ThetaNode>(&node);
    if (!theta)
      return;
    const size_t limit =
        IsUnrollingRequested(*theta) ? MaxRequestedTripCount : context.ValueOf(UnrollMaxTripCount);
    const auto tripCount = TripCountBySimulation(*theta, limit);
    if (const auto reason = WhyNotUnrollable(context, *theta, tripCount)) {
      context.RemarkMissed(node, "did not unroll a loop completely: ", *reason);
    } else if (context.changes.TryChange()) {
      context.Remark(node, "unrolled a loop completely");
      RemoveLoopMarks(theta->body());
      const rvsdg::InsertBefore position(node);
      ReplaceByCopy(*theta, Repeat(*theta, node.region(), node.Operands(), tripCount.value()));
      changed = true;
    }
  });
  if (changed)
    Simplify(context.body(), context.rewriter, context.log);
}

void UnrollPartially(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    ThetaNode *theta = As<ThetaNode>(&node);
    const auto loop = theta && node.HasUsers() && !(node.annotations.flags & history::Unrolled)
                          ? CountedLoop::Of(*theta)
                          : std::nullopt;
    const size_t factor = loop && loop->HasKnownCount() && loop->CounterBits() >= 8
                              ? FactorFor(context, *theta, *loop)
                              : 1;
    if (factor > 1 && !WhyNotCopyable(context, *theta) && context.changes.TryChange()) {
      context.Remark(node, "unrolled a loop partially");
      const bool isRequested = RequestedFactor(*theta).has_value();
      if (isRequested)
        SetMetadata(theta->annotations, context.module, LoopHints::Of(*theta).AsUnrolled());
      if (!UnrollEvenly(*theta, *loop, factor))
        UnrollInGroups(*theta, *loop, isRequested ? factor : std::bit_floor(factor));
    }
  });
}

} // namespace jlm::transforms
