#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Runs the first iteration of a small loop before it, if the body tests for that iteration. The
/// rules then decide the test in both copies.
void PeelFirstIterations(PassContext &context);

} // namespace jlm::transforms
