#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Takes the calls of `sqrt` out of a loop in which nothing can see `errno`. The loop uses the
/// instruction, and notes whether any number was negative; one call after it then sets `errno`.
void DeferErrno(PassContext &context);

} // namespace jlm::transforms
