#include "jlm/llvm/ir/StateEdges.hpp"

#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {

Outputs MemoryStatesOf(const Node &node) {
  Outputs states;
  for (const Input &state : MemoryStateInputs(node))
    states.push_back(&state.origin());
  return states;
}

Output *AwaitedIOState(Output &value) {
  Node *barrier = TraceOrigin(value).node();
  return Is<IOBarrierOperation>(barrier) ? &IOBarrierOperation::IOStateInput(*barrier).origin()
                                         : nullptr;
}

void BypassAndRemove(Node &node) {
  BypassStates(node);
  node.region().Remove(node);
}

void SpliceIn(Output &before, Output &after) {
  for (Input &user : before.users()) {
    if (user.node() != after.node())
      user.SetOrigin(after);
  }
}

void MergeIntoEntryState(const rvsdg::LambdaNode &function, Outputs states) {
  if (states.empty())
    return;
  Output &entry = EntryMemoryState(function);
  const rvsdg::InsertBefore position(*states[0]->node()->next());
  states.push_back(&entry);
  SpliceIn(entry, *MemoryStateMergeOperation::Create(states));
}

} // namespace jlm::llvm
