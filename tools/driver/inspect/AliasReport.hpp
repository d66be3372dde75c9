#pragma once

#include "jlm/llvm/ir/Module.hpp"

namespace jlm::driver {

struct AliasReportOptions {
  bool byFunction = false;
  bool byAnalysis = false;
};

/// Asks about each pair of a load and a store in one function, and counts the answers.
std::string AliasReport(const llvm::Module &module, const AliasReportOptions &options);

} // namespace jlm::driver
