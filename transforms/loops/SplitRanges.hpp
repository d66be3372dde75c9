#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Splits the iterations of a loop where its store passes an element that each of them loads, as in
/// `d[j] = min(d[j], d[k] + w[j])`. In each of the two parts the load is invariant, and so no
/// longer keeps the loop from being vectorized. One copy of the loop runs both.
void SplitRanges(PassContext &context);

} // namespace jlm::transforms
