#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Partial redundancy elimination (PRE) of loads. Replaces a load by an output of the gammas and
/// thetas before it, where each way to it has stored or loaded the value already. If one arm has
/// not, the load moves to the end of that arm. `ForwardAroundLoop` does the same from one iteration
/// to the next.
void ForwardLoads(PassContext &context);

} // namespace jlm::transforms
