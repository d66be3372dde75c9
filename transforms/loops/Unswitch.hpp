#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Where a small loop branches on an invariant truth value, branches before the loop instead, to a
/// copy of it for each outcome.
void UnswitchLoops(PassContext &context);

} // namespace jlm::transforms
