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

#include <numeric>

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

/// That of all pointers that come back, or 1 if it would be too long.
size_t PeriodOfPointers(const ThetaNode &theta) {
  size_t period = 1;
  for (const Output &pre : theta.body().arguments()) {
    if (Is<PointerType>(pre.type()))
      period = std::lcm(period, PeriodOf(theta, pre.index()).value_or(1));
  }
  return period <= MaxPeriod ? period : 1;
}

/// Whether each element follows from those near it in other arrays. Tiles over time need that.
bool IsStencil(const Nest &nest) {
  const auto store = std::ranges::find_if(nest.accesses(), &NestAccess::isStore);
  const auto movesWithStore = [&](const NestAccess &access) {
    const Polynomial distance = access.offset - store->offset;
    return access.base == store->base ? distance == 0 : nest.AtStart(distance) == distance;
  };
  return nest.loops()[0].repeats && std::ranges::all_of(nest.accesses(), &NestAccess::IsAffine) &&
         store != nest.accesses().end() &&
         std::ranges::all_of(nest.accesses(), [&](const NestAccess &access) {
           return movesWithStore(access) || nest.AtStart(access.offset) == access.offset;
         });
}

bool RunsStencils(const ThetaNode &theta) {
  const auto isObstacle = [](Node &node) {
    ThetaNode *inner = As<ThetaNode>(&node);
    if (!inner)
      return CallsFunction(&node);
    std::string_view whyNot;
    const auto nest = Nest::Of(*inner, whyNot);
    return !nest || !IsStencil(*nest);
  };
  return LoopDepthIn(theta.body()) > 0 && !AnyNode(theta.body(), isObstacle);
}

} // namespace

void UnrollSwaps(PassContext &context) {
  constexpr Flags Settled = history::Unrolled | history::OverBudget | history::Fallback;
  if (!context.log["reorder-nests"].IsEnabled() || !context.log["skew"].IsEnabled())
    return;
  bool hasChanged = false;
  ForEachNode(context.body(), [&](Node &node) {
    ThetaNode *theta = As<ThetaNode>(&node);
    const size_t period =
        theta && !(node.annotations.flags & Settled) ? PeriodOfPointers(*theta) : 1;
    if (period == 1 || CodeSize(theta->body(), MaxSize) > MaxSize)
      return;
    const auto counted = CountedLoop::Of(*theta);
    if (!counted || !counted->HasKnownCount() || counted->CounterBits() < MinCounterBits ||
        IsUnrollingRequested(*theta) || RequestedFactor(*theta) ||
        WhyNotCopyable(context, *theta) || !RunsStencils(*theta) || !context.changes.TryChange())
      return;
    context.Remark(node, "unrolled a loop until its arrays are back in their places");
    UnrollLoop(*theta, period);
    hasChanged = true;
  });
  if (hasChanged)
    Simplify(context.body(), context.rewriter, context.log);
}

} // namespace jlm::transforms
