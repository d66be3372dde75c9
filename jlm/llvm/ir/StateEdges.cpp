#include "jlm/llvm/ir/StateEdges.hpp"

#include "jlm/llvm/ir/PlainAccess.hpp"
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

bool MayStandFor(Output &state, const Node &alloca) {
  // This keeps a block of n accesses linear in n.
  constexpr size_t MaxAccessesPassed = 64;
  Output *origin = &TraceOrigin(state);
  for (size_t i = 0; i < MaxAccessesPassed && IsPlainAccess(origin->node()); ++i)
    origin = &TraceOrigin(StateInputOf(*origin).origin());
  if (Is<AllocaOperation>(origin->node()))
    return origin->node() == &alloca;
  // What the function or graph was given existed before the alloca.
  Node *owner = origin->region().owner();
  return origin->node() || (owner && !Is<rvsdg::LambdaNode>(owner));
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
  std::optional<rvsdg::InsertBefore> position;
  if (Node *next = states[0]->node()->next())
    position.emplace(*next);
  states.push_back(&entry);
  SpliceIn(entry, *MemoryStateMergeOperation::Create(states));
}

} // namespace jlm::llvm
