#include "transforms/memory/SeparateLoads.hpp"

#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::transforms {
namespace {

/// The plain load that alone takes the state, if it takes no other.
Node *NextLoad(const Output &state) {
  Node *user = state.OnlyUser() ? state.OnlyUser()->node() : nullptr;
  const auto *load = As<LoadNonVolatileOperation>(user);
  return load && load->NumMemoryStates() == 1 ? user : nullptr;
}

void SeparateChainFrom(Output &start, Counter &changes) {
  Outputs ends;
  for (const Node *load = NextLoad(start); load; load = NextLoad(*ends.back()))
    ends.push_back(&load->output(1));
  if (ends.size() < 2 || !changes.TryChange())
    return;
  for (const Output *end : ends)
    StateInputOf(*end).SetOrigin(start);
  Node &last = *ends.back()->node();
  const rvsdg::InsertBefore position(last.next() ? *last.next() : last);
  SpliceIn(*ends.back(), *MemoryStateJoinOperation::Create(ends));
}

} // namespace

void SeparateLoadChains(PassContext &context) {
  Outputs starts;
  ForEachNode(context.body(), [&](Node &node) {
    Output *state =
        Is<LoadNonVolatileOperation>(&node) && node.ninputs() == 2 ? &node.operand(1) : nullptr;
    if (state && !Is<LoadNonVolatileOperation>(state->node()))
      starts.push_back(state);
  });
  for (Output *start : starts)
    SeparateChainFrom(*start, context.changes);
}

} // namespace jlm::transforms
