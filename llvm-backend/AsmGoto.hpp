#pragma once

#include "llvm-backend/Vocabulary.hpp"

#include <llvm/IR/Function.h>

namespace jlm::backend {

/// Turns each call that stands for an `asm goto` (see `jlm/llvm/ir/AsmGoto.hpp`) back into one.
void RestoreAsmGotos(ir::Function &function);

} // namespace jlm::backend
