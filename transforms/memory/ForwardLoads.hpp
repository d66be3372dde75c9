#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Partial redundancy elimination (PRE) of loads. Replaces a load that follows a gamma by an output
/// of that gamma, where the arms have stored or loaded the value already. If one arm has not, the
/// load moves to the end of that arm. `ForwardAroundLoop` does the same from one iteration to the
/// next.
void ForwardLoads(PassContext &context);

} // namespace jlm::transforms
