#include "transforms/cleanup/InvariantValues.hpp"

#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/StructuralRules.hpp"

namespace jlm::transforms {

void RedirectInvariantValues(Region &region, Counter &changes) {
  // Inner nodes come first, so what they pass through is seen to be invariant further out.
  ForEachNode(region, [&](Node &node) {
    auto *gamma = As<rvsdg::GammaNode>(&node);
    auto *theta = As<rvsdg::ThetaNode>(&node);
    if (changes.MayChange() && ((gamma && RedirectInvariantExits(*gamma)) ||
                                (theta && RedirectInvariantLoopValues(*theta))))
      changes.RecordChange();
  });
}

} // namespace jlm::transforms
