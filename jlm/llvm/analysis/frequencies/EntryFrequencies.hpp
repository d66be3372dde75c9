#pragma once

/// \file
/// How often the functions of a module run.

#include "jlm/llvm/analysis/calls/CallGraph.hpp"

namespace jlm::llvm {

/// How often each function is entered, if code that the module does not show enters each once that
/// it can. Times the `Frequencies` of its function, that says how often a region runs across calls.
///
/// A recursion counts as a loop of a few iterations around all its members. Like the call graph, it
/// is a snapshot.
class EntryFrequencies {
public:
  explicit EntryFrequencies(const CallGraph &calls);

  /// 0 for a function that nothing reaches, or that is new.
  double Of(const Symbol &function) const;

private:
  std::unordered_map<const Symbol *, double> entries_;
};

} // namespace jlm::llvm
