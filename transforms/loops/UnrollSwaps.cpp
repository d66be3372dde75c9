#include "transforms/loops/UnrollSwaps.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/loops/CountedLoop.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/Steps.hpp"
#include "transforms/cleanup/Normalize.hpp"
#include "transforms/loops/BodyCopies.hpp"
#include "transforms/nests/Nest.hpp"
#include "transforms/support/History.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;

/// A wave equation keeps three arrays.
constexpr size_t MaxPeriod = 3;
constexpr size_t MaxSize = 200;
constexpr int64_t MinCounterBits = 8;

/// After how many iterations the loop value is what it was; nothing if that takes too many.
std::optional<size_t> PeriodOf(const ThetaNode &theta, size_t index) {
  size_t current = index;
  for (size_t period = 1; period <= MaxPeriod; ++period) {
    const Output &next = theta.loop_value(current).post.origin();
    if (next.node())
      break;
    current = next.index();
    if (current == index)
      return period;
  }
  return std::nullopt;
}

/// That of the first pointer that changes and comes back, or 1.
size_t PeriodOfPointers(const ThetaNode &theta) {
  for (const Output &pre : theta.body().arguments()) {
    const size_t period =
        Is<PointerType>(pre.type()) ? PeriodOf(theta, pre.index()).value_or(1) : 1;
    if (period > 1)
      return period;
  }
  return 1;
}

/// Whether its inner loops are of the kind that could be tiled.
bool SweepsArrays(const ThetaNode &theta) {
  const auto isObstacle = [](Node &node) {
    ThetaNode *inner = As<ThetaNode>(&node);
    if (!inner)
      return CallsFunction(&node);
    std::string_view whyNot;
    const auto nest = Nest::Of(*inner, whyNot);
    return !nest || !nest->loops()[0].repeats ||
           !std::ranges::all_of(nest->accesses(), &NestAccess::IsAffine);
  };
  return LoopDepthIn(theta.body()) > 0 && !AnyNode(theta.body(), isObstacle);
}

} // namespace

void UnrollSwaps(PassContext &context) {
  constexpr Flags Settled = history::Unrolled | history::OverBudget | history::Fallback;
  bool hasChanged = false;
  ForEachNode(context.body(), [&](Node &node) {
    ThetaNode *theta = As<ThetaNode>(&node);
    const size_t period =
        theta && !(node.annotations.flags & Settled) ? PeriodOfPointers(*theta) : 1;
    if (period == 1 || CodeSize(theta->body(), MaxSize) > MaxSize)
      return;
    const auto counted = CountedLoop::Of(*theta);
    if (!counted || !counted->HasKnownCount() || counted->CounterBits() < MinCounterBits ||
        WhyNotCopyable(context, *theta) || !SweepsArrays(*theta) || !context.changes.TryChange())
      return;
    context.Remark(node, "unrolled a loop until its arrays are back in their places");
    UnrollLoop(*theta, period);
    hasChanged = true;
  });
  if (hasChanged)
    Simplify(context.body(), context.rewriter, context.log);
}

} // namespace jlm::transforms
