#pragma once

#include "llvm-backend/tidy/Dominance.hpp"

namespace jlm::backend {

/// Turns an invoke into a call if its landing pad only passes the exception on, or is unreachable.
/// The pad stays, without predecessors. Says whether there was one.
bool RemoveIdleLandingPads(const Dominance &dominance);

} // namespace jlm::backend
