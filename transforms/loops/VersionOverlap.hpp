#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Loop versioning for aliases. A store through `char *` may write anything, so a loop with one
/// loads each field again in each iteration. Where the stores of a counted loop cover known ranges,
/// this tests once that those hold none of the fields, and says so in a copy of the loop. `hoist`
/// and `promote-cells` then keep the fields in registers.
void VersionOnOverlap(PassContext &context);

} // namespace jlm::transforms
