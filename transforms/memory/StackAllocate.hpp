#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Gives a small object of `malloc`, `calloc` or `new` a place in the frame, if no pointer to it
/// outlives the function or the iteration that makes it. C and C++ allow an allocation to be left
/// out, and then to be taken as a success.
void AllocateOnStack(PassContext &context);

} // namespace jlm::transforms
