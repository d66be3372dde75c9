#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Runs each call and loop whose inputs are all known, and replaces it by its results. The run may
/// use its own stack and read constants. If it does more, or takes long, nothing changes.
void Precompute(PassContext &context);

} // namespace jlm::transforms
