#pragma once

// From calls to BLAS nodes. `Lift` and `Resolve` say whether they have replaced the node.

#include "jlm/llvm/blas/Operation.hpp"

namespace jlm::llvm::blas {

/// Whether the symbol is a function that comes from elsewhere. One that skips the graph, or has
/// been removed, has no lambda but is defined all the same.
inline bool IsOnlyDeclared(const Symbol &symbol) {
  return symbol.kind == Symbol::Kind::Function && !symbol.definition && !symbol.isExact &&
         !symbol.isLocal;
}

/// For a call that has the name and the signature of a routine, unless the module defines that
/// function or the call forbids builtins.
bool Lift(Node &call);

/// Makes use of what has become known about a node's arguments: its modes, the width of Fortran's
/// integers, and that it cannot fail.
bool Resolve(Node &node);

} // namespace jlm::llvm::blas
