#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Lets the plain loads in a row all take the state from before the first, and joins theirs.
void SeparateLoadChains(PassContext &context);

} // namespace jlm::transforms
