#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Unrolls a loop that swaps or rotates its arrays, as the time loop of a stencil does, until each
/// pointer is back in its place. They are then invariant, and the nest can be tiled over time.
void UnrollSwaps(PassContext &context);

} // namespace jlm::transforms
