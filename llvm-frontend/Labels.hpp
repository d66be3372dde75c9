#pragma once

#include "llvm-frontend/Vocabulary.hpp"

#include <llvm/IR/Function.h>

namespace jlm::frontend {

/// Replaces the addresses of labels and the computed gotos, as `jlm/llvm/ir/Labels.hpp` describes.
void NumberLabels(ir::Function &function);

} // namespace jlm::frontend
