#pragma once

/// \file
/// Memory dependences: which node last wrote some bytes, and whether a write is ever read. Each
/// question follows the memory states only so far, and then gives the cautious answer.

#include "jlm/llvm/ir/Address.hpp"
#include "rvsdg/Theta.hpp"

namespace jlm::llvm {

/// The node that last told the contents of what a plain load reads, if that is the same on all its
/// states: a plain store, a `memcpy` or a `memset` that may overlap, an equal load, the alloca
/// itself or a lifetime marker of it. It may stand in a region around the load's. Null if there is
/// none.
Node *FindLastAccess(const Node &load);

/// \cond internal
/// The same for one of the locations that any node touches. `isEqual` tells the nodes that will do
/// for it.
Node *FindLastAccess(const Node &reader, const Location &location,
                     const std::function<bool(const Node &)> &isEqual);
/// \endcond

/// Whether nothing in the theta around a node may write what that reads, in any iteration. The
/// node's addresses must be the same in all.
bool IsUnchangedInLoop(const Node &reader, const rvsdg::ThetaNode &theta);

/// Whether `earlier`, which touches the location, comes before `later` on all its states, and
/// nothing between the two may write or free those bytes.
bool IsUnchangedBetween(const Node &earlier, const Node &later, const Location &location);

/// \cond internal
/// Whether a plain load, whose address is the same all the time, finds what was there when its
/// function was entered.
bool IsUnchangedSinceEntry(const Node &load);

/// The node for which `IsUnchangedInLoop` says no; null if it has another reason, or says yes.
const Node *FindWriteInLoop(const Node &reader, const rvsdg::ThetaNode &theta);

/// What keeps a plain load from taking its value from an earlier access.
struct Clobber {
  /// A load or store of the same bytes, which comes first on every way.
  const Node *access;
  /// A node between the two that may write them.
  const Node *writer;
};
std::optional<Clobber> FindClobber(const Node &load);

/// Whether a plain store writes back what a load has read there, with no write between.
bool StoresWhatIsThere(const Node &store);

/// Whether a plain load or store goes through the pointer on every way to the node.
bool IsAccessedBefore(const Node &node, const Output &pointer);
/// \endcond

/// Whether a load of that type cannot trap if it comes right before the node. What a parameter
/// promises ends with the function, so such a load keeps its barrier.
bool IsReadableAt(const Node &node, const Address &address, const Type &accessed);

/// Whether the node has a `Footprint::OnlyTarget`, and that is overwritten, or its object's life
/// ends, before anything may read it.
bool IsNeverRead(const Node &writer);

} // namespace jlm::llvm
