#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Replaces the BLAS nodes whose sizes are small constants by loops, and unrolls those. It is a
/// module pass so that a module without such nodes is not walked.
void ExpandSmallBlas(PassContext &context);

} // namespace jlm::transforms
