#include "transforms/loops/Unswitch.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/Steps.hpp"
#include "transforms/support/Growth.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;

/// A gamma directly in the loop's body that branches on a truth value from outside, or null.
const GammaNode *InvariantBranch(const ThetaNode &theta) {
  for (Node &node : theta.body().nodes()) {
    const GammaNode *gamma = As<GammaNode>(&node);
    Output *outer = gamma ? OuterValueOf(gamma->predicate().origin()) : nullptr;
    if (outer && &outer->type() == &BoolType() && !ConstantOperationOf(*outer))
      return gamma;
  }
  return nullptr;
}

/// Whether the branch only skips something, and both versions would have an inner loop. Beside that
/// it takes no time, unlike a choice of two computations, which may become a select of both.
bool IsDwarfedByInnerLoop(const ThetaNode &theta, const GammaNode &branch) {
  if (std::ranges::all_of(branch.arms(), [](const Region &arm) { return CodeSize(arm, 0) > 0; }))
    return false;
  const auto isInBranch = [&](const Node &node) {
    return std::ranges::any_of(branch.arms(),
                               [&](const Region &arm) { return Encloses(arm, node.region()); });
  };
  return AnyNode(theta.body(),
                 [&](Node &node) { return Is<ThetaNode>(&node) && !isInBranch(node); });
}

std::optional<std::string_view> WhyNot(const PassContext &context, const ThetaNode &theta,
                                       const GammaNode &branch) {
  if (const auto reason = WhyNotWorthGrowth(context, theta))
    return reason;
  if (const size_t limit = context.ValueOf(UnswitchMaxSize); CodeSize(theta.body(), limit) > limit)
    return "the loop is too large";
  if (IsDwarfedByInnerLoop(theta, branch))
    return "an inner loop takes most of the time";
  return MayBeDuplicated(theta.body()) ? std::nullopt
                                       : std::optional("it has a call that must not be copied");
}

void Unswitch(ThetaNode &theta, const GammaNode &branch, const Hotness &hotness) {
  Odds odds = hotness.OddsOf(branch);
  if (branch.selector().ArmFor(1) != 0)
    std::ranges::reverse(odds);
  const LoopVersions versions = VersionLoop(theta, *OuterValueOf(branch.predicate().origin()));
  if (odds.size() == 2)
    StateOdds(*versions.ifTrue.region().owner(), odds);
}

} // namespace

void UnswitchLoops(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    ThetaNode *theta = As<ThetaNode>(&node);
    const GammaNode *branch = theta ? InvariantBranch(*theta) : nullptr;
    if (!branch)
      return;
    if (const auto reason = WhyNot(context, *theta, *branch)) {
      context.RemarkMissed(node, "did not move a branch out of a loop: ", *reason);
    } else if (context.changes.TryChange()) {
      context.Remark(node, "moved a branch out of a loop");
      Unswitch(*theta, *branch, *context.hotness);
    }
  });
}

} // namespace jlm::transforms
