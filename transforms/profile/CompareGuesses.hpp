#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Makes a remark for each branch that a profile has seen: how often it took its first arm, what
/// would have been guessed, and by which heuristics. It changes nothing.
void CompareGuesses(PassContext &context);

} // namespace jlm::transforms
