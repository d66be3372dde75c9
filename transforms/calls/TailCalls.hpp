#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Whether nothing in the function's frame is needed once its last call has begun.
bool MayReuseFrame(const Symbol &function);

/// Marks each call that may be the last thing that such a function does as a tail call. The code
/// generator then jumps.
void MarkTailCalls(PassContext &context);

} // namespace jlm::transforms
