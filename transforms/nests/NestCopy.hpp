#pragma once

// Copies of a whole nest, in a region below its own. Each gives the outputs of the roots' copies.

#include "rvsdg/Copy.hpp"
#include "transforms/nests/Nest.hpp"

namespace jlm::transforms {

Outputs CopyNest(const Nest &nest, Region &region, rvsdg::Copier &copier);

/// For the arm that runs when the test before a nest fails. Its loops get `history::Fallback`.
Outputs CopyAsFallback(const Nest &nest, Region &region);

} // namespace jlm::transforms
