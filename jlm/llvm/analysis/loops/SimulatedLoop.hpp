#pragma once

#include "rvsdg/Theta.hpp"

namespace jlm::llvm {

/// How often the body runs, if that is at most `limit`, and its test follows from constants alone,
/// as in `for (i = 1; i < 64; i *= 2)`. It is found by computing the test for each iteration.
std::optional<size_t> TripCountBySimulation(const rvsdg::ThetaNode &theta, size_t limit);

} // namespace jlm::llvm
