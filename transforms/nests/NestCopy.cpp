#include "transforms/nests/NestCopy.hpp"

#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/History.hpp"

namespace jlm::transforms {

Outputs CopyNest(const Nest &nest, Region &region, rvsdg::Copier &copier) {
  Outputs results;
  for (rvsdg::ThetaNode *root : nest.roots()) {
    for (Output *operand : root->Operands()) {
      if (!copier.Find(*operand))
        copier.Substitute(*operand, RouteTo(region, *operand));
    }
    copier.CopyNode(*root, region);
    for (const Output &output : root->outputs())
      results.push_back(&copier[output]);
  }
  return results;
}

Outputs WithFallback(const Nest &nest, rvsdg::GammaNode &test, const Outputs &fast, Flags flags) {
  rvsdg::Copier copier;
  const Outputs original = CopyNest(nest, test.arm(1), copier);
  ForEachNode(test.arm(1), [&](Node &node) {
    if (Is<rvsdg::ThetaNode>(&node))
      node.annotations.flags |= history::Fallback | flags;
  });
  test.annotations.location = nest.roots()[0]->annotations.location;
  Outputs results;
  for (const auto &[ifPassed, ifFailed] : ::llvm::zip(fast, original))
    results.push_back(&test.AddExit(Outputs{ifPassed, ifFailed}));
  return results;
}

} // namespace jlm::transforms
