#pragma once

#include "llvm-backend/tidy/Dominance.hpp"

namespace jlm::backend {

/// Code hoisting and sinking. What both successors of a branch begin with moves before the branch,
/// and what all predecessors of a block end with, or compute for one phi, moves into the block.
void ShareCommonCode(const Dominance &dominance);

} // namespace jlm::backend
