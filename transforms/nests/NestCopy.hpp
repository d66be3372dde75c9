#pragma once

// Copies of a whole nest, in a region below its own. Each gives what stands for the roots' outputs.

#include "rvsdg/Copy.hpp"
#include "rvsdg/Gamma.hpp"
#include "transforms/nests/Nest.hpp"

namespace jlm::transforms {

Outputs CopyNest(const Nest &nest, Region &region, rvsdg::Copier &copier);

/// Completes the test before a nest, whose first arm computes `fast`. The second gets the original,
/// with `history::Fallback` and `flags` on its loops.
Outputs WithFallback(const Nest &nest, rvsdg::GammaNode &test, const Outputs &fast,
                     Flags flags = 0);

} // namespace jlm::transforms
