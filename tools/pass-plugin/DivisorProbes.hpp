#pragma once

// LLVM profiles the sizes of blocks, but no divisors. So for as long as it instruments the code or
// reads a profile, a division has a `memset` before it whose size is the divisor.

#include <llvm/IR/PassManager.h>

namespace jlm::plugin {

struct AddDivisorProbes : ::llvm::PassInfoMixin<AddDivisorProbes> {
  static bool isRequired() { return true; }
  static ::llvm::PreservedAnalyses run(::llvm::Module &module,
                                       ::llvm::ModuleAnalysisManager &analyses);
};

/// What LLVM has added to a probe stays: the call that records the value, or the profile of that.
struct RemoveDivisorProbes : ::llvm::PassInfoMixin<RemoveDivisorProbes> {
  static bool isRequired() { return true; }
  static ::llvm::PreservedAnalyses run(::llvm::Module &module,
                                       ::llvm::ModuleAnalysisManager &analyses);
};

} // namespace jlm::plugin
