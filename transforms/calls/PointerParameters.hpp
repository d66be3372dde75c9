#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// States what the pass's own function does through its pointer parameters: `captures` and
/// `readonly` for each, and `memory(argmem)` if it touches nothing else. The function must be
/// exact, and have its `foundEffects`.
void StateUsesOfPointers(PassContext &context);

} // namespace jlm::transforms
