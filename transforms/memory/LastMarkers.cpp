#include "transforms/memory/LastMarkers.hpp"

#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::transforms {

void DropLastMarkers(PassContext &context) {
  Region &body = context.body();
  // The users of memory states after which nothing is left to do.
  std::vector<Input *> exits{&body.result(body.nresults() - 1)};
  ForEachNode(body, [&](Node &node) {
    if (Is<ResumeOperation>(&node))
      exits.push_back(&MemoryStateInputs(node)[0]);
  });
  while (!exits.empty()) {
    Input &exit = *exits.back();
    exits.pop_back();
    Output &state = exit.origin();
    Node *node = state.OnlyUser() ? state.node() : nullptr;
    const auto *marker = As<LifetimeOperation>(node);
    if (const auto *gamma = As<rvsdg::GammaNode>(node)) {
      for (const Region &arm : gamma->arms())
        exits.push_back(&arm.result(state.index()));
    } else if (marker && marker->event() == LifetimeOperation::Event::End &&
               marker->NumMemoryStates() == 1 && context.changes.TryChange()) {
      BypassAndRemove(*node);
      exits.push_back(&exit);
    }
  }
}

} // namespace jlm::transforms
