#pragma once

// The last step of lowering, for the functions that ask for it (see `jlm/llvm/ir/TidyBlocks.hpp`).
//
// Regions hide part of the control flow: an arm dominates what follows its gamma if the other arms
// do not return or are threaded past it, and a loop's body dominates its exits. So some values and
// branches turn out to be redundant only among the final blocks. What regions do show is left to
// the passes on the graph.

#include "llvm-backend/Vocabulary.hpp"

#include <llvm/IR/Function.h>

namespace jlm::backend {

/// Leaves a function alone if it has a label's address or an `asm goto`. With `mayGrow`, it may
/// copy code to save branches.
void Tidy(ir::Function &function, bool mayGrow);

} // namespace jlm::backend
