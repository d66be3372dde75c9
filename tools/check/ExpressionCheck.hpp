#pragma once

#include "transforms/check/CheckRules.hpp"

namespace jlm::transforms::check {

/// Tests a rule that is a C++ function on expressions around its operation, at each width. The
/// report has no method if it applies to none, as a rule on memory or on a gamma does.
RuleReport CheckOnExpressions(const rvsdg::Rule &rule, const RuleCheckOptions &options);

} // namespace jlm::transforms::check
