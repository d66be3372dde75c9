#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Applies the rewriter's rules to the region and all below it, until none applies and nothing is
/// dead. A second call changes nothing.
void Normalize(Region &region, rvsdg::Rewriter &rewriter, rvsdg::ChangeLog &log);

/// The same with all rules, and no limits.
void Normalize(Region &region);

} // namespace jlm::transforms
