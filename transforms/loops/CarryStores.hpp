#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Store-to-load forwarding across iterations. Where an iteration loads what the one before it has
/// stored, as in `a[i] = a[i - 1] + x`, keeps the value in a loop value. The way through memory
/// would be on the loop's critical path. Before `vectorize` that makes a recurrence of a
/// dependence; after it, it does the same for vectors.
void CarryStores(PassContext &context);

} // namespace jlm::transforms
