#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Merges a gamma into the one before it, where the first one's arm decides the second's: both have
/// the same predicate, or the first chooses a constant for the second. No code is duplicated.
void MergeGammas(PassContext &context);

/// Moves a pure node that both arms of a gamma compute to before the gamma.
void HoistCommonNodes(PassContext &context);

} // namespace jlm::transforms
