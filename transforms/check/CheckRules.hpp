#pragma once

/// \file
/// Proves rules with a solver, and tests them with the interpreter. What a rule makes must refine
/// what it found: it gives the same value, unless the original is poison or its behaviour
/// undefined.

#include "rvsdg/rewrite/Rule.hpp"

namespace jlm::transforms {

/// How much is checked.
struct RuleCheckOptions {
  /// The rules to report on; all if empty.
  std::vector<std::string> names = {};
  /// Up to this width, a test tries all constants and inputs. Wider ones are sampled.
  uint32_t maxWidth = 4;
  /// For the expressions and the programs.
  uint64_t seed = 1;
  size_t numPrograms = 3000;
  /// Pure operations of your own, with one result each, for the expressions to use besides ours.
  /// The interpreter must be able to run them.
  std::vector<std::shared_ptr<const rvsdg::SimpleOperation>> operations = {};
  /// 0 is one for each core. With more than one, several threads may run a rule at once.
  size_t numThreads = 1;
  /// Is called between the steps of the check, on any of its threads. It ends the check by
  /// throwing.
  std::function<void()> checkCancelled = nullptr;
};

/// What the check found for one rule.
struct RuleReport {
  /// Where the graphs came from on which the rule applied.
  enum class Method : uint8_t {
    /// It applied on none, so nothing is known.
    None,
    /// Its own pattern, at each width and with each set of flags.
    Pattern,
    /// Small expressions around its operation, with their constants, flags and inputs.
    Expressions,
    /// Only the random programs, on which all rules are checked.
    Programs,
    /// Functions of a few loads, stores and branches, over symbolic memory.
    SmallGraphs,
  };

  std::string rule;
  Method method = Method::None;
  /// The number of those graphs.
  size_t numCases = 0;
  /// A graph before and after the rule, and inputs on which they differ; empty if there is none.
  std::string counterexample = {};
  /// Whether the solver has shown that it holds for all inputs of those graphs. For a pattern that
  /// means all constants too, at 1 to 8, 16, 32 and 64 bits, and for at least one type of floats.
  bool isProved = false;
  /// The widths of integers and the types of floats for which its pattern is proved.
  std::vector<uint32_t> widths = {};
  std::vector<std::string> floatTypes = {};
  /// Why all or some of it is only tested; empty if nothing is.
  std::string reason = {};

  bool HasPassed() const { return method != Method::None && counterexample.empty(); }
};

/// Gives a report for each rule, in their order. The result depends only on the rules and options.
std::vector<RuleReport> CheckRules(const rvsdg::RuleSet &rules,
                                   const RuleCheckOptions &options = {});

} // namespace jlm::transforms
