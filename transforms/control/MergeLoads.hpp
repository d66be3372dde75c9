#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// In loops, turns the loads that are all that two arms do into one load from a chosen address. The
/// gamma may then become a select, which a search down a tree cannot mispredict.
void MergeLoads(PassContext &context);

} // namespace jlm::transforms
