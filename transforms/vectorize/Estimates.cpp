#include "transforms/vectorize/Estimates.hpp"

#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "transforms/vectorize/CheckedResult.hpp"
#include "transforms/vectorize/LaneOperation.hpp"
#include "transforms/vectorize/MemoryRecipes.hpp"

namespace jlm::transforms::vectors {
namespace {

/// Counting and branching, once `unroll-partially` has spread them.
constexpr Cost LoopOverhead = 1;

Cost CyclesOf(const Output &value) {
  return LaneOperation::Of(value.node()) ? llvm::LatencyOf(*value.node()) : 0;
}

/// The longest way from one loop value to another value in the same iteration.
struct LongestWay {
  const LoopBody &body;
  Output &start;
  ValueSet dependents = body.Dependents(start);
  ::llvm::DenseMap<Output *, Cost> cycles{0};

  Cost To(Output &value) {
    if (const auto known = cycles.find(&value); known != cycles.end())
      return known->second;
    Cost longest = 0;
    for (Output *source : value.node() ? body.SourcesOf(value) : Outputs()) {
      if (dependents.contains(source))
        longest = std::max(longest, To(*source));
    }
    return cycles[&value] = longest + CyclesOf(value);
  }
};

struct Estimator {
  const LoopBody &body;
  const Target &target;
  const InnerGain &gain;

  Cost OfIteration(LoopId loop) const {
    return std::max(Of(body.theta(loop).body()) + LoopOverhead, LatencyOf(body, loop));
  }

  Cost Of(const Region &region) const {
    Cost sum = 0;
    for (Node &node : region.nodes())
      sum += Of(node);
    return sum;
  }

  Cost Of(Node &node) const {
    const Nest &nest = body.nest();
    if (const auto loop = nest.IdOf(&node))
      return ExpectedTripCount(nest, *loop) * OfIteration(*loop) *
             (gain ? gain(body.theta(*loop)) : 1);
    if (const Region *taken = nest.TakenArm(&node))
      return Of(*taken) + (nest.repeat_arms().empty() || taken == nest.counted_arm() ? 0 : 1);
    if (const auto *gamma = As<rvsdg::GammaNode>(&node))
      return OfBranch(*gamma);
    const NestAccess *access = nest.AccessOf(node);
    const bool isNeeded = (access && access->isStore) ||
                          (node.noutputs() > 0 && body.values().contains(&node.output(0)));
    if (!isNeeded)
      return 0;
    return CheckedResult::Of(node.output(0)) ? 1 : WorkOnTarget(node, target);
  }

  Cost OfBranch(const rvsdg::GammaNode &gamma) const {
    Cost sum = 0;
    for (const Region &arm : gamma.arms())
      sum += Of(arm);
    const bool isPredictable =
        body.IsInvariant(body.Resolve(gamma.predicate().origin())) || IsPredictable(gamma);
    return (isPredictable ? 1 : DataBranchCost) + (sum / static_cast<Cost>(gamma.arms().size()));
  }
};

} // namespace

std::optional<uint64_t> KnownTripCount(const Nest &nest, LoopId loop) {
  const auto repeats = nest.loops()[loop].repeats.value().AsConstant();
  return repeats >= 0 ? std::optional(static_cast<uint64_t>(*repeats) + 1) : std::nullopt;
}

double ExpectedTripCount(const Nest &nest, LoopId loop) {
  const auto known = KnownTripCount(nest, loop);
  if (nest.repeat_arms().size() > (nest.counted_arm() ? 1 : 0)) {
    // An early exit is as likely in any iteration.
    return ProfiledTripCount(*nest.loops()[loop].theta)
        .value_or((known ? static_cast<double>(*known) : assumed_trips::Alone) / 2);
  }
  if (known)
    return static_cast<double>(*known);
  return ProfiledTripCount(*nest.loops()[loop].theta)
      .value_or(nest.loops().size() == 1 ? assumed_trips::Alone : assumed_trips::InNest);
}

Cost LatencyOf(const LoopBody &body, LoopId loop, size_t index) {
  const rvsdg::LoopValue value = body.theta(loop).loop_value(index);
  Output &post = body.Resolve(value.post.origin());
  if (!body.values().contains(&value.pre))
    return 0;
  LongestWay way{body, value.pre};
  return way.dependents.contains(&post) ? OperationsPerCycle * way.To(post) : 0;
}

Cost LatencyOf(const LoopBody &body, LoopId loop) {
  Cost longest = 0;
  for (size_t i = 0; i < body.theta(loop).NumLoopValues(); ++i)
    longest = std::max(longest, LatencyOf(body, loop, i));
  return longest;
}

Cost IterationCost(const LoopBody &body, const Target &target, const InnerGain &gain) {
  return Estimator{body, target, gain}.OfIteration(Root);
}

} // namespace jlm::transforms::vectors
