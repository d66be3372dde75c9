#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Merges nested gammas that compare one value with constants: two bounds become one test of a
/// range, and a chain of tests for equality becomes a switch.
void MergeTests(PassContext &context);

} // namespace jlm::transforms
