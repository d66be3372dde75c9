#pragma once

#include "llvm-backend/tidy/Dominance.hpp"

namespace jlm::backend {

/// Jump threading, for a block that does nothing but choose its successor. A predecessor that knows
/// the choice goes straight there, and one that has just compared the same value with other
/// constants makes all tests in one switch. Gives the predecessors that have changed.
ir::SmallVector<ir::BasicBlock *> Bypass(ir::BasicBlock &block, const Dominance &dominance);

} // namespace jlm::backend
