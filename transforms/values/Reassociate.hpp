#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Reassociation by the critical path. In a short sum of integers, or the like, the terms that are
/// ready first are combined first. So the others wait for one operation, and not for all.
void Reassociate(PassContext &context);

} // namespace jlm::transforms
