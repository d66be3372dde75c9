#pragma once

#include "jlm/llvm/ir/Module.hpp"

namespace jlm::llvm::blas {

/// Whether the module has a BLAS node, or once had. This does not walk the graph.
bool MayHaveNodes(const Module &module);

/// Turns each BLAS node into the call that it stands for. The back end knows only those.
void LowerToCalls(Module &module);

} // namespace jlm::llvm::blas
