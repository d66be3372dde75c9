#include "transforms/loops/BodyCopies.hpp"

#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "transforms/support/Duplicator.hpp"
#include "transforms/support/Growth.hpp"

namespace jlm::transforms {

using rvsdg::ThetaNode;

Outputs Iterate(const ThetaNode &theta, Region &region, const Outputs &values) {
  Duplicator copier(region, theta);
  for (const Output &pre : theta.body().arguments())
    copier.Substitute(pre, *values[pre.index()]);
  return copier.CopyContents(theta.body(), region);
}

bool RemoveLoopMarks(Region &body) {
  bool hadAny = false;
  for (Node &node : body.nodes()) {
    if (auto *gamma = As<rvsdg::GammaNode>(&node)) {
      for (Region &arm : gamma->arms())
        hadAny |= RemoveLoopMarks(arm);
    } else if (Is<MayNotEndOperation>(&node)) {
      BypassAndRemove(node);
      hadAny = true;
    }
  }
  return hadAny;
}

bool IsUnrollingRequested(const ThetaNode &theta) {
  return LoopHints::Of(theta).HasAny({LoopHint::UnrollEnable, LoopHint::UnrollFull});
}

std::optional<uint64_t> RequestedFactor(const ThetaNode &theta) {
  return LoopHints::Of(theta).ValueOf(LoopHint::UnrollCount);
}

std::optional<std::string_view> WhyNotCopyable(const PassContext &context, const ThetaNode &theta) {
  if (const auto reason = WhyNotWorthGrowth(context, theta);
      reason && !IsUnrollingRequested(theta) && !RequestedFactor(theta))
    return reason;
  if (LoopHints::Of(theta).HasAny({LoopHint::UnrollDisable, LoopHint::DisableNonForced}) ||
      RequestedFactor(theta) == 1)
    return "a pragma forbids it";
  return MayBeDuplicated(theta.body()) ? std::nullopt
                                       : std::optional("it has a call that must not be copied");
}

} // namespace jlm::transforms
