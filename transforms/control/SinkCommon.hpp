#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Where both arms of a gamma without effects end in the same operation, does that once after the
/// gamma, which then chooses the operands: `c ? f(a) : f(b)  =>  f(c ? a : b)`. What is left is
/// often short enough for selects.
void SinkCommonNodes(PassContext &context);

} // namespace jlm::transforms
