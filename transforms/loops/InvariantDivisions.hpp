#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Divides by an invariant through a multiplication, after Barrett: one division before the loop
/// gives the reciprocal, and each quotient that is estimated from it is too small by at most 1.
void MultiplyByReciprocals(PassContext &context);

} // namespace jlm::transforms
