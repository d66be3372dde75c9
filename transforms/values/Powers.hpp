#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// If the node calls `pow` with an exponent of 0, 1 or 2, computes that without the call. It
/// remains for the squares that may set `errno`. Says whether it changed the node.
bool ExpandPower(PassContext &context, Node &node);

} // namespace jlm::transforms
