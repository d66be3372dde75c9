#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Moves each pure node that only one arm of a gamma uses into that arm.
void SinkIntoArms(PassContext &context);

} // namespace jlm::transforms
