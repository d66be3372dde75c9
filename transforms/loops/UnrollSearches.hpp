#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Replaces a theta that may end early, and repeats only a few times at most, by that many copies
/// of its body, each under the predicate of the one before. Its counters then fold, and so does
/// what it reads from a constant table. It relies on `merge-gammas` to have nested the exits.
void UnrollSearches(PassContext &context);

} // namespace jlm::transforms
