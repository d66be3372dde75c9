#pragma once

// Proofs of the rules on memory and on gammas, which have no pattern that a solver could read.

#include "transforms/check/CheckRules.hpp"

namespace jlm::transforms::check {

/// One rewrite while a small random program is normalized.
struct SmallRewrite {
  std::string rule;
  uint64_t seed;
  /// The changes before it.
  size_t numChanges;
  size_t numNodes;
};

/// The last one of each rule that applies, since the graph is smallest then.
std::vector<SmallRewrite> RewritesOfSmallProgram(const rvsdg::RuleSet &rules, uint64_t seed);

/// Proves some of these rewrites of one rule, the smallest first, for all arguments, contents of
/// memory and schedules. The report has no method if none is decided.
RuleReport ProveOnSmallGraphs(const rvsdg::RuleSet &rules, std::vector<SmallRewrite> rewrites);

} // namespace jlm::transforms::check
