#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Partial inlining. Where a function may return after a few tests that change nothing, as in `if
/// (!node) return;`, its frequent calls make those tests themselves, and call it only otherwise.
void InlineFastPaths(PassContext &context);

} // namespace jlm::transforms
