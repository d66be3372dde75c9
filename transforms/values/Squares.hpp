#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Computes `pow(x, 2)` as `x * x`. The call remains for the results that may set `errno`.
void MultiplyForSquares(PassContext &context);

} // namespace jlm::transforms
