#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Brings the entry counts of a profile up to date with the calls that have been inlined, or have
/// gone to a clone. A function in which nothing runs often is then marked cold, and made small.
///
/// The counts within a function need no such care: they follow from its entry count and from the
/// weights of its branches, which are ratios, and so hold in any copy.
void UpdateCounts(PassContext &context);

} // namespace jlm::transforms
