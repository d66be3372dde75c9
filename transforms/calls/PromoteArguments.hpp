#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Argument promotion. Where a local function only loads a few values through a parameter, and
/// nothing changes them before that, its callers load them and pass them.
void PromoteArguments(PassContext &context);

} // namespace jlm::transforms
