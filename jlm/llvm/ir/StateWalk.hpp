#pragma once

// Questions that are answered by a bounded walk along memory state edges.

#include "jlm/llvm/ir/Address.hpp"
#include "rvsdg/Theta.hpp"

namespace jlm::llvm {

/// False only if the state is known to stand for other memory than the alloca's.
bool MayStandFor(Output &state, const Node &alloca);

/// The node that last told the contents of what a plain load reads, if that is the same on all its
/// states: a plain store or `BlockWrite` that may overlap, an equal load, the alloca itself or a
/// lifetime marker of it. It may stand in a region around the load's. Null if there is none.
Node *FindLastAccess(const Node &load);

/// Whether nothing in the theta around a plain load may write what it reads.
bool IsUnchangedInLoop(const Node &load, const rvsdg::ThetaNode &theta);

/// Whether what a plain store writes is overwritten, or its alloca's life ends, before anything may
/// read it.
bool IsNeverRead(const Node &store);

} // namespace jlm::llvm
