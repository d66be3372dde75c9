#pragma once

// From the graph to a routine. What cannot run is refused only when a run gets there.

#include "jlm/llvm/interpreter/Routine.hpp"

namespace jlm::llvm::interpreter {

Routine TranslateFunction(Machine &machine, const Symbol &function);

/// The nodes, in this order, may use only constants, states and each other's outputs.
Routine TranslateNodes(Machine &machine, ArrayRef<Node *> nodes, ArrayRef<Output *> results);

} // namespace jlm::llvm::interpreter
