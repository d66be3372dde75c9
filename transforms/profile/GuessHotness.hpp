#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Spends by frequency across the call graph, where there is no profile. A local function that only
/// cold code calls becomes cold itself, and is made small. One that calls reach from nested loops
/// is hot, so that its own calls count as those of a loop.
void GuessHotness(PassContext &context);

} // namespace jlm::transforms
