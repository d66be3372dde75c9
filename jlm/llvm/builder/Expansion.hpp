#pragma once

#include "jlm/llvm/ir/Module.hpp"
#include "rvsdg/rewrite/ChangeLog.hpp"

namespace jlm::llvm {

/// Replaces each `CustomOperation` by its expansion. With a counter, it asks that before each.
void ExpandCustomOperations(Module &module, rvsdg::ChangeLog::Counter *changes = nullptr);

} // namespace jlm::llvm
