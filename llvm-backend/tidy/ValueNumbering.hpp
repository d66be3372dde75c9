#pragma once

#include "llvm-backend/tidy/Dominance.hpp"

namespace jlm::backend {

/// Value numbering along the dominator tree. Replaces a pure instruction or a phi by an equal one
/// that dominates it, and folds what the branches on the way have decided. A block that is thereby
/// cut off is cleared, but stays. Says whether an edge has gone.
bool NumberValues(const Dominance &dominance);

} // namespace jlm::backend
