#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Marks a call that is the last thing its function does as a tail call, where the function has no
/// objects in its frame. The code generator then jumps, so tail recursion needs no stack.
void MarkTailCalls(PassContext &context);

} // namespace jlm::transforms
