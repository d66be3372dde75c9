#pragma once

// Calls to the OpenMP runtime. They use the entry points that LLVM's libomp shares with GCC's
// libgomp, so a program may link either.

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// A loop as a function `(i64 first, i64 end, captured...)`, whose iterations are independent.
struct OutlinedLoop {
  Symbol &function;
  bool setsErrno;
  /// The work of its iterations follows no simple rule.
  bool isIrregular;
};

/// Nothing if the function may call the runtime.
std::optional<std::string_view> WhyNoThreads(const Module &module, const Symbol &function);

/// Defines a function with the same parameters that runs the loop on all threads.
/// It leaves in `errno` what the loop would have.
Symbol &DefineLauncher(Module &module, const Symbol &original, const OutlinedLoop &loop);

} // namespace jlm::transforms
