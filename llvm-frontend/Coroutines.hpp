#pragma once

#include "llvm-frontend/Vocabulary.hpp"

#include <llvm/IR/Module.h>

namespace jlm::frontend {

/// Has LLVM split the module's coroutines, if it has any. No code generator takes them whole.
void LowerCoroutines(ir::Module &module);

} // namespace jlm::frontend
