#pragma once

#include "jlm/llvm/interpreter/Interpreter.hpp"
#include "rvsdg/rewrite/Rewriter.hpp"
#include "tools/check/Term.hpp"
#include "tools/check/solver/Decide.hpp"

namespace jlm::transforms::check {

/// Applies one rule to terms, and runs both forms: on all inputs if there are few, and else on
/// awkward ones.
class Refinement {
public:
  Refinement(const rvsdg::Rule &rule, solver::Solver &solver);
  ~Refinement();

  bool Applies(const Term &term) { return Rewritten(term) != nullptr; }
  /// Does nothing if the rule does not apply, or has already failed.
  void Check(const Term &term);
  /// For so many of the next cases, the solver looks among the inputs that are not run.
  void AllowSearches(size_t count) { numSearchesLeft_ = count; }

  size_t NumCases() const { return numCases_; }
  /// How many of those the solver has found to hold for all inputs.
  size_t NumProofs() const { return numProofs_; }
  /// A measure of the time that it has taken.
  uint64_t NumRuns() const { return numRuns_; }
  const std::string &counterexample() const { return counterexample_; }

private:
  struct Bench;

  /// Null if the rule does not apply.
  const Symbol *Rewritten(const Term &term);
  /// How the two differ; empty if it finds no way.
  std::string Run(const Term &term, const Symbol &before, const Symbol &after);
  /// The same by the solver. Nothing if that cannot tell.
  std::optional<std::string> Search(const Symbol &before, const Symbol &after);

  rvsdg::RuleSet rules_;
  rvsdg::ChangeLog log_;
  rvsdg::Rewriter rewriter_;
  std::unique_ptr<Bench> bench_;
  solver::Solver &solver_;
  size_t numSearchesLeft_ = 0;
  size_t numCases_ = 0;
  size_t numProofs_ = 0;
  uint64_t numRuns_ = 0;
  std::string counterexample_;
};

/// How the interpreter is set for a check.
InterpreterOptions OptionsForChecks(uint8_t arbitraryByte);

} // namespace jlm::transforms::check
