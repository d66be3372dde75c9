#pragma once

#include "llvm-backend/tidy/Dominance.hpp"

namespace jlm::backend {

/// Takes out the jumps and branches that choose nothing, leads edges past the blocks that only pass
/// control on, and makes one switch of a chain of tests. Loops keep their heads. Says whether it
/// did more than join blocks.
bool SimplifyJumps(ir::Function &function, const Dominance &dominance);

} // namespace jlm::backend
