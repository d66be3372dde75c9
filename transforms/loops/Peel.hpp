#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

constexpr Option<uint32_t> PeelMaxSize{"max-size", 60,
                                       "the instructions of a loop that may be copied"};

/// Loop peeling. Runs the first iteration of a small loop before it, if the body tests for that
/// iteration. The rules then decide the test in both copies. It does the same where a variable
/// follows a counter from then on.
void PeelFirstIterations(PassContext &context);

} // namespace jlm::transforms
