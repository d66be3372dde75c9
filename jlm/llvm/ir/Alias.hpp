#pragma once

#include "jlm/llvm/ir/Address.hpp"

namespace jlm::llvm {

/// Whether the node is a plain load, a plain store or a lifetime marker.
bool IsPlainAccess(Node *node);

/// What a plain access touches. A lifetime marker touches all of its object.
Location LocationOf(const Node &access);

/// Whether the node is a lifetime marker of the object that the location is in.
bool IsMarkerOf(Node *node, const Location &location);

/// Whether a simple node with a memory state may change the bytes that a plain load or store
/// touches at `location`. This asks offsets, distinct objects, type tags and the effects of calls.
bool MayWrite(Node &node, const Node &load, const Location &location);

} // namespace jlm::llvm
