#pragma once

#include "jlm/llvm/interpreter/Interpreter.hpp"
#include "rvsdg/rewrite/Rewriter.hpp"
#include "tools/driver/check/Term.hpp"

namespace jlm::transforms::check {

/// Applies one rule to terms, and runs both forms on all inputs.
class Refinement {
public:
  explicit Refinement(const rvsdg::Rule &rule);
  ~Refinement();

  bool Applies(const Term &term) { return Rewritten(term) != nullptr; }
  /// Does nothing if the rule does not apply, or has already failed.
  void Check(const Term &term);

  size_t NumCases() const { return numCases_; }
  /// A measure of the time that it has taken.
  uint64_t NumRuns() const { return numRuns_; }
  const std::string &counterexample() const { return counterexample_; }

private:
  struct Bench;

  /// Null if the rule does not apply.
  const Symbol *Rewritten(const Term &term);
  void Compare(const Term &term, const Symbol &before, const Symbol &after);

  rvsdg::RuleSet rules_;
  rvsdg::ChangeLog log_;
  rvsdg::Rewriter rewriter_;
  std::unique_ptr<Bench> bench_;
  size_t numCases_ = 0;
  uint64_t numRuns_ = 0;
  std::string counterexample_;
};

/// How the interpreter is set for a check.
InterpreterOptions OptionsForChecks(uint8_t arbitraryByte);

} // namespace jlm::transforms::check
