#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

constexpr Option<uint32_t> MaxMemoryStates{"max", 16,
                                           "the most states that a function or a loop gets", 64};
constexpr Option<bool> RouteAllStates{"route-all", false,
                                      "route every state through every gamma and theta"};

/// Gives each function a memory state for each set of accesses that the analyses keep apart from
/// the rest, and a loop finer ones where it has more such sets. It runs the points-to analysis if
/// none has run yet, and finds out which calls are sure to return.
void SplitMemoryStates(PassContext &context);

} // namespace jlm::transforms
