#pragma once

#include "tools/check/solver/Decide.hpp"

namespace jlm::solver {

/// How two functions are compared.
struct FunctionComparison {
  /// They are two states of one function, and so share their allocas and their calls.
  bool areVersions = false;
  /// See `Execution::AllowCallsTo`.
  const Symbol *sourceObserver = nullptr;
  const Symbol *targetObserver = nullptr;
  /// A source that is never defined is then no proof, but undecided.
  bool needsDefinedSource = false;
};

/// Whether `target` refines `source`, which has the same type.
Verdict CompareFunctions(Solver &solver, const Symbol &source, const Symbol &target,
                         const Effort &effort, const FunctionComparison &how = {});

} // namespace jlm::solver
