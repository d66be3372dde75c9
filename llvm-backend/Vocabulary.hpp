#pragma once

// In the back end, `ir::` is LLVM's, and the dialect's names stand unqualified.

#include "jlm/llvm/ir/Module.hpp"

#include <llvm/Support/Casting.h>

namespace jlm::backend {

namespace ir = ::llvm;
using namespace jlm::llvm;
using ir::cast;
using ir::dyn_cast;
using ir::isa;

/// The object that the front end made a handle of.
template <class T>
T *FromHandle(Handle handle) {
  return static_cast<T *>(const_cast<void *>(handle));
}

} // namespace jlm::backend
