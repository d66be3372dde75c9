#include "transforms/loops/Peel.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/analysis/frequencies/Hotness.hpp"
#include "jlm/llvm/analysis/values/LoopCounter.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"
#include "transforms/loops/BodyCopies.hpp"
#include "transforms/support/Duplicator.hpp"
#include "transforms/support/History.hpp"

#include <cmath>

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;

/// Whether the node tells a counter's first value from all its later ones.
bool SinglesOutFirstIteration(Node &node, const ThetaNode &theta) {
  const auto *compare = As<CompareOperation>(&node);
  const APInt *bound = compare ? IntegerValueOf(CompareOperation::Right(node)) : nullptr;
  Output *tested = bound ? &TraceOrigin(CompareOperation::Left(node)) : nullptr;
  const auto counter =
      tested && &tested->region() == &theta.body() ? LoopCounter::At(*tested) : std::nullopt;
  const APInt *start = counter ? IntegerValueOf(counter->start()) : nullptr;
  if (!start || node.output(0).OnlyUser() == &theta.predicate())
    return false;
  const Relation relation = compare->relation();
  const bool goesOneWay = counter->NeverWraps(true) || counter->NeverWraps(false);
  return goesOneWay && (IsIntegerOrder(relation) || *start == *bound) &&
         Holds(relation, *start, *bound) != Holds(relation, *start + counter->step, *bound);
}

/// For a wrap-around variable, such as `j` in `for (i = 0, j = n - 1; i < n; j = i++)`: the
/// iterations after which it is a counter. Otherwise 0.
size_t DelayOf(const rvsdg::LoopValue &value, const ThetaNode &theta) {
  constexpr size_t MaxDelay = 2;
  Output *source = &value.pre;
  for (size_t delay = 1; delay <= MaxDelay && !value.IsInvariant(); ++delay) {
    source = &theta.loop_value(source->index()).post.origin();
    if (source->node())
      break;
    if (const auto counter = LoopCounter::At(*source)) {
      const APInt *first = IntegerValueOf(counter->start());
      const APInt *own = IntegerValueOf(value.input.origin());
      return first && !(own && *own + counter->step * delay == *first) ? delay : 0;
    }
  }
  return 0;
}

/// That makes the addresses of a straight loop affine, so that it can be vectorized.
size_t LongestDelayIn(const ThetaNode &theta) {
  size_t longest = 0;
  for (size_t i = 0; i < theta.NumLoopValues(); ++i) {
    if (theta.loop_value(i).pre.HasUsers())
      longest = std::max(longest, DelayOf(theta.loop_value(i), theta));
  }
  const auto isStraight = [](Node &node) { return Is<SimpleNode>(&node) && !CallsFunction(&node); };
  return longest > 0 && std::ranges::all_of(theta.body().nodes(), isStraight) ? longest : 0;
}

/// A hot loop that mostly ends this soon runs without a jump back.
constexpr double MaxShortTripCount = 2.5;

size_t NumIterationsToPeel(const ThetaNode &theta, const PassContext &context) {
  const size_t limit = context.ValueOf(PeelMaxSize);
  if ((theta.annotations.flags & history::Fallback) || CodeSize(theta.body(), limit) > limit ||
      context.hotness->FavoursSize(theta.body()))
    return 0;
  const auto trips = context.hotness->IsHot(theta.body()) ? ProfiledTripCount(theta) : std::nullopt;
  const bool isShort = trips && *trips < MaxShortTripCount && LoopDepthIn(theta.body()) == 0;
  const size_t delay = LongestDelayIn(theta);
  if (!isShort && delay == 0 &&
      !AnyNode(theta.body(), [&](Node &node) { return SinglesOutFirstIteration(node, theta); }))
    return 0;
  if (LoopHints::Of(theta).Has(LoopHint::UnrollDisable) || !MayBeDuplicated(theta.body()))
    return 0;
  return isShort ? std::lround(*trips) : std::max<size_t>(delay, 1);
}

/// Gives the loop that runs the other iterations.
ThetaNode &Peel(ThetaNode &theta) {
  const rvsdg::InsertBefore position(theta);
  const Outputs results = Iterate(theta, theta.region(), theta.Operands());

  GammaNode &gamma = GammaNode::Create(*results[0], theta.selector());
  StateOdds(gamma, StatedOdds(theta));
  Region &repeating = gamma.arm(ThetaNode::Repeat);
  ThetaNode &rest = ThetaNode::Create(repeating);
  rest.annotations = theta.annotations;
  Outputs values;
  for (Output *result : std::span(results).subspan(1))
    values.push_back(&rest.AddLoopValue(RouteTo(repeating, *result)).pre);
  const Outputs next = Iterate(theta, rest.body(), values);
  rest.SetPredicate(*next[0], theta.selector());

  for (size_t i = 0; i < theta.NumLoopValues(); ++i) {
    rest.loop_value(i).post.SetOrigin(*next[i + 1]);
    Outputs exits(2);
    exits[ThetaNode::Repeat] = &rest.output(i);
    exits[ThetaNode::Exit] = &RouteTo(gamma.arm(ThetaNode::Exit), *results[i + 1]);
    gamma.AddExit(exits);
  }
  ReplaceByCopy(theta, gamma.Results());
  return rest;
}

} // namespace

void PeelFirstIterations(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    auto *theta = As<ThetaNode>(&node);
    for (size_t count = theta ? NumIterationsToPeel(*theta, context) : 0;
         count > 0 && context.changes.TryChange(); --count) {
      context.Remark(*theta, "peeled the first iteration off a loop");
      theta = &Peel(*theta);
    }
  });
}

} // namespace jlm::transforms
