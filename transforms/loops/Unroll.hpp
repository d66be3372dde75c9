#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Replaces a theta with a small, known trip count by that many copies of its body. Its counter
/// then folds, which lets small arrays become values.
void UnrollCompletely(PassContext &context);

} // namespace jlm::transforms
