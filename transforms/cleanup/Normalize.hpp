#pragma once

// Applies rules to a region, without a pass manager.

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Applies the rewriter's rules to the region and all below it, until none applies and nothing is
/// dead. A second call changes nothing.
void Normalize(Region &region, rvsdg::Rewriter &rewriter, rvsdg::ChangeLog &log);

/// The same with all rules, and no limits.
void Normalize(Region &region);

/// Like `Normalize`, but stops after a round that changes little. Proving that nothing is left
/// takes half of the time, and between two other passes it gains next to nothing.
/// Within a row of function passes, it starts only from around what has changed since its last run.
void Simplify(Region &region, rvsdg::Rewriter &rewriter, rvsdg::ChangeLog &log);

} // namespace jlm::transforms
