#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Gives a hot call a version for each value that a profile has mostly seen there: for its callee,
/// which promotes indirect and virtual calls, or for the size of a copy, a fill or a comparison. A
/// hot division likewise gets one for its usual divisor.
void SpecializeOnFrequentValues(PassContext &context);

} // namespace jlm::transforms
