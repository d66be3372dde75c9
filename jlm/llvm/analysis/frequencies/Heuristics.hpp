#pragma once

// Static branch prediction, in the manner of Ball and Larus (PLDI 1993) and of Wu and Larus (MICRO
// 1994): each heuristic that applies to a gamma votes for an arm, and their odds multiply.

#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"

namespace jlm::llvm {

struct Heuristic {
  /// Says what holds in the arm that it speaks of.
  std::string_view name;
  /// How often that arm is taken, for each time that the other is.
  double odds;
};

struct Vote {
  const Heuristic *heuristic;
  size_t arm;
};

/// There are some only for a gamma with two arms on a truth value.
::llvm::SmallVector<Vote> VotesOn(const rvsdg::GammaNode &gamma);

/// By those votes. Without any, each case is as likely as the default.
Odds GuessedOdds(const rvsdg::GammaNode &gamma);

} // namespace jlm::llvm
