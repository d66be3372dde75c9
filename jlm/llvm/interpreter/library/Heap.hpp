#pragma once

#include "jlm/llvm/interpreter/Machine.hpp"

namespace jlm::llvm::interpreter {

/// `malloc`, `operator new` and their kin, whose blocks are checked objects. The blocks come from
/// the host's `malloc`, so native code may free them, and the program may free those of native
/// code. Null for any other name.
Intercept FindHeapFunction(std::string_view name);

} // namespace jlm::llvm::interpreter
