#pragma once

#include "llvm-backend/tidy/Dominance.hpp"

namespace jlm::backend {

/// Jump threading, for a block that does nothing but choose its successor. A predecessor that knows
/// the choice goes straight there, and one that has just compared the same value with another
/// constant makes both tests in a switch. Gives the predecessors that no longer lead to the block.
ir::SmallVector<ir::BasicBlock *> Bypass(ir::BasicBlock &block, const Dominance &dominance);

} // namespace jlm::backend
