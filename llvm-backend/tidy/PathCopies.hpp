#pragma once

#include "llvm-backend/tidy/Dominance.hpp"

namespace jlm::backend {

/// Jump threading through code. Where an earlier edge decides a branch, the blocks between the two
/// are copied, and the copy jumps straight on. That takes only a few instructions, unless the
/// branch is the switch of a state machine: then each state gets its own way around the loop.
///
/// Says whether it has copied anything. `dominance` does not know the copies.
bool ThreadThroughCopies(const Dominance &dominance);

} // namespace jlm::backend
