#pragma once

#include "transforms/check/CheckRules.hpp"

namespace jlm::transforms::check {

/// Proves a rule that `Identity` or `Identities` has made, and tests what cannot be proved. The
/// report has no method if one of the cases never applies.
RuleReport CheckIdentity(std::span<const rvsdg::Rule> cases, const RuleCheckOptions &options);

} // namespace jlm::transforms::check
