#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Runs Andersen's analysis over the module, sums up what each function reads and writes, and marks
/// accesses and calls with their `MemoryClasses`. Alias queries then use the marks.
void AnalyzePointsTo(PassContext &context);

} // namespace jlm::transforms
