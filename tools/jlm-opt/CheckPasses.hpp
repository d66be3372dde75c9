#pragma once

#include "tools/jlm-opt/Run.hpp"

namespace jlm::tool {

/// `--check-passes`: runs the program after each pass, and compares its output and status with
/// those before the first. All of that happens in copies of this process, so `run` and `module`
/// stay fresh. Throws a `Miscompile` if a pass makes a difference.
void CheckPasses(const CommandLine &line, Run &run, ::llvm::Module &module);

} // namespace jlm::tool
