#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Merges nested gammas that compare one value with constants: two bounds become one test of a
/// range, and a chain of tests for equality becomes a switch. Two invariant bounds on one side of a
/// loop's counter become the nearer one.
void MergeTests(PassContext &context);

} // namespace jlm::transforms
