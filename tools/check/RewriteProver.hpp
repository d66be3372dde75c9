#pragma once

#include "rvsdg/rewrite/RuleWatcher.hpp"

#include <map>

namespace jlm::solver {
class Solver;
}

namespace jlm::transforms::check {

/// While it lives, it proves each rewrite of a value that a rule makes on this thread.
class RewriteProver final : rvsdg::RuleWatcher {
public:
  /// The rewrites of one rule.
  struct Tally {
    size_t numProved = 0;
    size_t numRefuted = 0;
    size_t numUndecided = 0;
    /// For the first that is refuted.
    std::string counterexample;
    /// For the first that is undecided.
    std::string reason;
  };

  RewriteProver();
  ~RewriteProver() override;

  const std::map<std::string, Tally> &tallies() const { return tallies_; }

private:
  bool Try(const rvsdg::Rule &rule, rvsdg::Node &node) override;

  std::unique_ptr<solver::Solver> solver_;
  std::map<std::string, Tally> tallies_;
};

} // namespace jlm::transforms::check
