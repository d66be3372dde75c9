#pragma once

// What is done to LLVM IR before it is converted.

#include "llvm-frontend/Vocabulary.hpp"

#include <llvm/IR/Module.h>

namespace jlm::frontend {

/// Has LLVM split the module's coroutines, if it has any. No code generator takes them whole.
void LowerCoroutines(ir::Module &module);

/// Why the graph cannot hold the function, if it cannot.
std::optional<std::string> WhyNotConvertible(const ir::Function &function);

/// Replaces the addresses of labels and the computed gotos, as `jlm/llvm/ir/Labels.hpp` describes.
void NumberLabels(ir::Function &function);

} // namespace jlm::frontend
