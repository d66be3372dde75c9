#pragma once

#include "jlm/llvm/ir/Module.hpp"

namespace llvm {
class Module;
}

namespace jlm::backend {

/// Lowers a graph into `target`: the module that it was imported from, or any other if it was built
/// by hand. Bodies and initializers are put in place, so all else in the module stays as it is.
void Export(const llvm::Module &graph, ::llvm::Module &target);

/// The same, but it frees each body once that is lowered. Only the symbols can be asked afterwards.
void ExportAndDiscard(llvm::Module &graph, ::llvm::Module &target);

} // namespace jlm::backend
