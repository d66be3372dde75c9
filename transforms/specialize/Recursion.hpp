#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

constexpr Option<uint32_t> RecursionMaxSize{"max-size", 150,
                                            "the instructions to which a function may grow"};

/// Recursive inlining. A small function takes in copies of itself, so that one call does the work
/// of several levels.
void InlineRecursions(PassContext &context);

} // namespace jlm::transforms
