#pragma once

#include "llvm-backend/tidy/Dominance.hpp"

namespace jlm::backend {

/// Tail merging. Keeps one of several blocks that do the same and go on alike, such as the landing
/// pads and the calls to `abort` that inlining has brought together. It erases the others, so
/// `dominance.blocks()` is of no use afterwards. Says whether there were any.
bool MergeEqualBlocks(const Dominance &dominance);

} // namespace jlm::backend
