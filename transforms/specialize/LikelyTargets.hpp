#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Where a call in a loop has a few likely targets that are small, tests for those and calls them
/// directly. Likewise where one of a few functions is passed to a callee that would gain by knowing
/// which. The general call stays as the fallback, so a wrong guess costs only the tests.
void TestForLikelyTargets(PassContext &context);

} // namespace jlm::transforms
