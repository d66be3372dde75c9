#include "transforms/loops/Unswitch.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/Steps.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;

/// The value outside the loop on which a gamma directly in its body branches, or null.
Output *InvariantCondition(const ThetaNode &theta) {
  for (Node &node : theta.body().nodes()) {
    const GammaNode *gamma = As<GammaNode>(&node);
    Output *outer = gamma ? OuterValueOf(gamma->predicate().origin()) : nullptr;
    if (outer && &outer->type() == &BoolType() && !ConstantOperationOf(*outer))
      return outer;
  }
  return nullptr;
}

std::optional<std::string_view> WhyNot(const PassContext &context, const ThetaNode &theta) {
  if (context.function->traits.favoursSize)
    return "the function is optimized for size";
  if (const size_t limit = context.ValueOf(UnswitchMaxSize); CodeSize(theta.body(), limit) > limit)
    return "the loop is too large";
  return MayBeDuplicated(theta.body()) ? std::nullopt
                                       : std::optional("it has a call that must not be copied");
}

} // namespace

void UnswitchLoops(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    ThetaNode *theta = As<ThetaNode>(&node);
    Output *condition = theta ? InvariantCondition(*theta) : nullptr;
    if (!condition)
      return;
    if (const auto reason = WhyNot(context, *theta)) {
      context.RemarkMissed(node, "did not move a branch out of a loop: ", *reason);
    } else if (context.changes.TryChange()) {
      context.Remark(node, "moved a branch out of a loop");
      VersionLoop(*theta, *condition);
    }
  });
}

} // namespace jlm::transforms
