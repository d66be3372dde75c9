#pragma once

#include "tools/jlm-opt/Run.hpp"

namespace jlm::tool {

/// A check has found that a pass or a rule is wrong. The message names it.
class Miscompile : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// `--check-passes`: runs the program after each pass, and compares its output and status with
/// those before the first. All of that happens in copies of this process, so `run` and `module`
/// stay fresh.
void CheckPasses(const CommandLine &line, Run &run, ::llvm::Module &module);

} // namespace jlm::tool
