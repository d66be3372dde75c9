#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Partial redundancy elimination (PRE) of computations. One that an arm of a gamma has made
/// already moves from after the gamma into the other arm. One that the iteration before has made is
/// carried around the loop, and made once before it. `forward-loads` does the same for loads.
void RemovePartialRedundancies(PassContext &context);

} // namespace jlm::transforms
