#pragma once

#include "jlm/llvm/interpreter/Machine.hpp"

namespace jlm::llvm::interpreter {

/// `memcpy`, `strlen` and their kin, with checked accesses. These also run at compile time. Null
/// for any other name.
Intercept FindStringFunction(std::string_view name);

} // namespace jlm::llvm::interpreter
