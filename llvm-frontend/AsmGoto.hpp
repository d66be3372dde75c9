#pragma once

#include "llvm-frontend/Vocabulary.hpp"

#include <llvm/IR/Function.h>

namespace jlm::frontend {

/// Splits each `asm goto` into a call and a switch, as `jlm/llvm/ir/AsmGoto.hpp` describes.
void SplitAsmGotos(ir::Function &function);

} // namespace jlm::frontend
