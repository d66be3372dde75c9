#pragma once

/// \file
/// Checks rules with the interpreter: what a rule makes must refine what it found. It must give the
/// same value, unless the original is poison or its behaviour undefined.

#include "rvsdg/rewrite/Rule.hpp"

namespace jlm::transforms {

/// How much is checked.
struct RuleCheckOptions {
  /// The rules to report on; all if empty.
  std::vector<std::string> names = {};
  /// Integers have every width up to this.
  uint32_t maxWidth = 4;
  /// For the expressions and the programs.
  uint64_t seed = 1;
  size_t numPrograms = 3000;
  /// Pure operations of your own, with one result each, for the expressions to use besides ours.
  /// The interpreter must be able to run them.
  std::vector<std::shared_ptr<const rvsdg::SimpleOperation>> operations = {};
};

/// What the check found for one rule.
struct RuleReport {
  /// Where the graphs came from on which the rule applied.
  enum class Method : uint8_t {
    /// It applied on none, so nothing is known.
    None,
    /// Its own pattern, with all widths, constants, flags and inputs.
    Pattern,
    /// Small expressions around its operation, with their constants, flags and inputs.
    Expressions,
    /// Only the random programs, on which all rules are checked.
    Programs,
  };

  std::string rule;
  Method method = Method::None;
  /// The number of those graphs.
  size_t numCases = 0;
  /// A graph before and after the rule, and inputs on which they differ; empty if there is none.
  std::string counterexample = {};

  bool HasPassed() const { return method != Method::None && counterexample.empty(); }
};

/// Gives a report for each rule, in their order. The result depends only on the rules and options.
std::vector<RuleReport> CheckRules(const rvsdg::RuleSet &rules,
                                   const RuleCheckOptions &options = {});

} // namespace jlm::transforms
