#pragma once

// The nodes that touch one place in memory and do nothing else.

#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"

namespace jlm::llvm {

inline bool IsPlainLoadOrStore(const Node *node) {
  return Is<LoadNonVolatileOperation>(node) || Is<StoreNonVolatileOperation>(node);
}

/// Whether the node is a plain load, a plain store or a lifetime marker.
inline bool IsPlainAccess(const Node *node) {
  return IsPlainLoadOrStore(node) || Is<LifetimeOperation>(node);
}

/// The type that a plain load or store reads or writes.
const Type &AccessedType(const Node &access);

/// The alignment that a plain load or store promises.
size_t AlignmentOf(const Node &access);

/// What a plain access touches. A lifetime marker touches all of its object.
Location LocationOf(const Node &access);

/// Whether the node is a plain load or store of that type, known to be at that address.
bool IsAccessTo(const Node &node, const Address &address, const Type &type);

/// Whether the node is a lifetime marker of the object that the location is in.
bool IsMarkerOf(const Node *node, const Location &location);

} // namespace jlm::llvm
