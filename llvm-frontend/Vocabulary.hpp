#pragma once

// In the front end, `ir::` is LLVM's, and the dialect's names stand unqualified.

#include "jlm/llvm/ir/Module.hpp"

#include <llvm/Support/Casting.h>

namespace jlm::frontend {

namespace ir = ::llvm;
using namespace jlm::llvm;
using ir::cast;
using ir::dyn_cast;
using ir::isa;

} // namespace jlm::frontend
