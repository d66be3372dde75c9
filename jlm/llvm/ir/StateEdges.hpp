#pragma once

// The steps by which rules and passes read and rearrange state edges.

#include "jlm/llvm/ir/Module.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "jlm/llvm/ir/operators/States.hpp"

namespace jlm::llvm {

/// Whether the node is a merge or a join.
inline bool CombinesStates(const Node *node) {
  return Is<MemoryStateMergeOperation>(node) || Is<MemoryStateJoinOperation>(node);
}

/// Whether the node is a merge, a join or a split.
inline bool ArrangesStates(const Node *node) {
  return CombinesStates(node) || Is<MemoryStateSplitOperation>(node);
}

/// The memory states that a simple node takes.
Outputs MemoryStatesOf(const Node &node);

/// The I/O state that the value waits for, if it comes from a barrier through all routing; or null.
/// The state is in the barrier's region.
Output *AwaitedIOState(Output &value);

/// False only if the state is known to stand for other memory than the alloca's.
bool MayStandFor(Output &state, const Node &alloca);

/// Removes a simple node whose values have no users. What waited for it waits for what it did.
void BypassAndRemove(Node &node);

/// For a new node that takes `before` and gives `after`: hands it all other users of `before`.
void SpliceIn(Output &before, Output &after);

/// For allocas that a pass has put, one by one, at the start of a function. With their states in
/// the function's first one, every later state stands for them too.
void MergeIntoEntryState(const rvsdg::LambdaNode &function, Outputs states);

} // namespace jlm::llvm
