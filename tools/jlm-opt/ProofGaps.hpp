#pragma once

// What a function's LLVM IR says that the graph drops, or that the solver does not read.

#include <string>

namespace llvm {
class Function;
} // namespace llvm

namespace jlm::tool {

/// Each is empty, or names one thing that the solver has no model of.
struct ProofGaps {
  static ProofGaps Of(const ::llvm::Function &function);

  /// It changes what instructions mean, so no verdict holds.
  std::string inMeaning;
  /// It may allow more behaviours than the solver sees. In a target it blocks a proof, and in a
  /// source a counterexample.
  std::string inFreedom;
  /// It blocks only the proof of a target.
  std::string inTarget;
};

/// A branch on poison is undefined, but the graph has no node for one whose ways meet at once. So
/// this puts an `llvm.assume` before each branch, which fails just for poison.
void GuardBranches(::llvm::Function &function);

} // namespace jlm::tool
