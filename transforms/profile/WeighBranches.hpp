#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

constexpr Option<uint32_t> MinConfidence{"confidence", 55, "the percentage that a guess must reach",
                                         100};

/// Tells the code generator how often code runs. With a profile, each branch that lacks weights
/// gets those that follow from the others, and each call that has a count gets its present one.
/// Without a profile, a branch gets weights if the heuristics are sure enough of it.
void WeighBranches(PassContext &context);

} // namespace jlm::transforms
