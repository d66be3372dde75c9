#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Inlines each call that is marked `alwaysinline`, or whose callee is. Libraries rely on that:
/// some such functions have no definition to link with. A recursive one is inlined once.
void InlineRequiredCalls(PassContext &context);

} // namespace jlm::transforms
