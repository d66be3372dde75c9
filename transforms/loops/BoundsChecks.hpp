#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Bounds check elimination by loop versioning. Where a small counted loop leaves early only if an
/// induction variable passes an invariant bound, one test before it tells whether any will. If none
/// does, a copy without the checks runs, which can be vectorized and unrolled.
void HoistBoundsChecks(PassContext &context);

} // namespace jlm::transforms
