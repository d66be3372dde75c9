#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Replaces a theta with a small, constant trip count by that many copies of its body. Its counter
/// then folds, which lets small arrays become values.
void UnrollCompletely(PassContext &context);

/// Puts before each short, straight, counted loop one that does several iterations at a time. The
/// original does the rest, which is at least one, unless the trip count is a constant that divides
/// evenly. Any counted loop may ask for this with `unroll_count`.
void UnrollPartially(PassContext &context);

} // namespace jlm::transforms
