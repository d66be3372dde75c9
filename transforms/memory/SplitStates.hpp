#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Gives a function a few memory states in place of one, from the marks of points-to analysis, so
/// that plain accesses to different classes no longer depend on each other. All other operations
/// take every state, through a merge before them and a split after.
void SplitMemoryStates(PassContext &context);

} // namespace jlm::transforms
